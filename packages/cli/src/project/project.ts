import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { InputError, sha256 } from "@tallyproof/core";
import { chainFormat } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import {
  type Chain,
  exportedChain,
  type KeySigner,
  practiceChain,
  unlockKeyFile,
} from "@tallyproof/validator";
import { isNodeUrl, loadChain } from "../chain/node.js";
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

/** Unlocking takes seconds, and a command may ask for its keys more than once. */
const signers = new Map<string, KeySigner>();

/** Reads a wallet's key file. The password of a locked one is in `TALLYPROOF_KEY_PASSWORD`. */
export async function readSigner(path: string): Promise<KeySigner> {
  const content = await readInput(path);
  const password = process.env.TALLYPROOF_KEY_PASSWORD;
  const signer =
    signers.get(sha256(content)) ??
    (await unlockKeyFile(content, password, path).catch((error: unknown) => {
      if (password || !(error instanceof InputError) || !error.message.includes("password"))
        throw error;
      throw new InputError(error.code, `${error.message} Set TALLYPROOF_KEY_PASSWORD.`);
    }));
  signers.set(sha256(content), signer);
  return signer;
}

/** The keys that the config names. */
export async function signersOf({ config, path }: Project): Promise<KeySigner[]> {
  const files = await expandFolders(config.keys.map(path));
  const keys: KeySigner[] = [];
  // A wallet keeps each key's public half beside it. One at a time, as unlocking takes 512 MiB.
  for (const file of files) if (!file.endsWith("pub.txt")) keys.push(await readSigner(file));
  return keys;
}

/** The config's key with this address. */
export async function signerFor(
  project: Project,
  address: string,
  role: string,
): Promise<KeySigner> {
  const signer = (await signersOf(project)).find((key) => key.address === address);
  if (signer) return signer;
  const problem = `The key of ${role} ${shortId(address)} is not at hand`;
  throw new InputError("NO_KEY", `${problem}. Add its file to "keys" in ${project.file}.`);
}

/** The chain that the config names. */
export async function chainOf({ config, path, file }: Project): Promise<Chain> {
  if (config.chain === "practice") return practiceChain();
  if (config.chain !== undefined && isNodeUrl(config.chain)) {
    const { connectNode, nodeChain } = await loadChain();
    return nodeChain(connectNode(config.chain));
  }
  if (config.chain !== undefined) {
    return exportedChain(await readFormat(chainFormat, path(config.chain)));
  }
  throw new InputError(
    "NO_CHAIN",
    `${file} names no "chain". Give a node's URL, the path of an export, or "practice".`,
  );
}
