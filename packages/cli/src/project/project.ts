import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "@tallyproof/core";
import { chainFormat, shortId } from "@tallyproof/ledger";
import {
  type Chain,
  exportedChain,
  practiceChain,
  type Signer,
  signerFromKeyFile,
} from "@tallyproof/validator";
import { expandFolders } from "../files/list-folder.js";
import { readFormat, readInput } from "../files/read-input.js";
import { type Config, CONFIG_FILE, configFormat, readCommentedJson } from "./config.js";

/** A config, with where it lies. */
export interface Project {
  readonly file: string;
  readonly config: Config;
  /** Where a path of the config leads. */
  readonly path: (inConfig: string) => string;
}

/** Reads a config: the named one, or else the one in the current folder, or else an empty one. */
export async function openProject(named?: string): Promise<Project> {
  const file = named ?? CONFIG_FILE;
  const { format, formatVersion } = configFormat;
  const absent = named === undefined && !existsSync(file);
  return projectOf(absent ? { format, formatVersion } : await readCommentedJson(file), file);
}

/** Checks a config that was read from `file`. */
export function projectOf(value: unknown, file: string): Project {
  function path(inConfig: string): string {
    if (inConfig.startsWith("~/")) return join(homedir(), inConfig.slice(2));
    return isAbsolute(inConfig) ? inConfig : join(dirname(file), inConfig);
  }
  return { file, config: configFormat.validate(value, file), path };
}

/** Reads a wallet's key file. */
export async function readSigner(path: string): Promise<Signer> {
  return signerFromKeyFile(await readInput(path), path);
}

/** The keys that the config names. */
export async function signersOf({ config, path }: Project): Promise<Signer[]> {
  const files = await expandFolders(config.keys.map(path));
  // A wallet keeps each key's public half beside it.
  return Promise.all(files.filter((file) => !file.endsWith("pub.txt")).map(readSigner));
}

/** The config's key with this address. */
export async function signerFor(project: Project, address: string, role: string): Promise<Signer> {
  const signer = (await signersOf(project)).find((key) => key.address === address);
  if (signer) return signer;
  const problem = `The key of ${role} ${shortId(address)} is not at hand`;
  throw new InputError("NO_KEY", `${problem}. Add its file to "keys" in ${project.file}.`);
}

/** The chain that the config names. */
export async function chainOf({ config, path, file }: Project): Promise<Chain> {
  if (config.chain === "practice") return practiceChain();
  if (config.chain !== undefined) {
    return exportedChain(await readFormat(chainFormat, path(config.chain)));
  }
  throw new InputError(
    "NO_CHAIN",
    `${file} names no "chain". Give the path of an export, or "practice".`,
  );
}
