import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { SourceFile } from "@tallyproof/core";
import type { Subnet } from "@tallyproof/ledger";
import { readSubmission } from "@tallyproof/sandbox";
import { fileError } from "@tallyproof/sandbox/internal";
import { type Signer, signerFromKeyFile, signTicket } from "@tallyproof/validator";
import { assetPath } from "../assets.js";
import { readInput } from "../files/read-input.js";
import { writeOutput, writeSecret } from "../files/write-output.js";
import { CONFIG_FILE } from "../project/config.js";
import { TICKET_SUFFIX } from "../project/inbox.js";
import { configText } from "./config-text.js";
import type { BundledMiner } from "./miners.js";

/** What {@link scaffold} makes in its folder. */
export const PROJECT_ENTRIES: readonly string[] = [
  CONFIG_FILE,
  "keys",
  "miner-keys",
  "private",
  "starter",
  "submissions",
];

const VALIDATORS = ["validator-1", "validator-2", "validator-3"];

/** What a practice subnet is made of. */
export interface ScaffoldOptions {
  readonly subnet: Subnet;
  /** In order of arrival. */
  readonly miners: readonly BundledMiner[];
  /** The text of the key file for the party with this name. */
  readonly keyFile: (name: string) => string;
}

/** Writes a working subnet project, and returns each party's address by its name. */
export async function scaffold(
  folder: string,
  { subnet, miners, keyFile }: ScaffoldOptions,
): Promise<Record<string, string>> {
  const addresses: Record<string, string> = {};
  async function makeKey(keyFolder: string, name: string): Promise<Signer> {
    const text = keyFile(name);
    await writeSecret(join(folder, keyFolder, `${name}.json`), text);
    const signer = signerFromKeyFile(text);
    addresses[name] = signer.address;
    return signer;
  }

  const owner = (await makeKey("keys", "owner")).address;
  const validators: string[] = [];
  for (const name of VALIDATORS) validators.push((await makeKey("keys", name)).address);
  const { files: starter } = await readSubmission(assetPath("starter"));
  // No submission holds the README, so it is read apart.
  const readme = { path: "README.md", bytes: await readInput(assetPath("starter/README.md")) };
  await writeFiles(join(folder, "starter"), [...starter, readme]);

  for (const [index, { name, ownFiles }] of miners.entries()) {
    const source = join(folder, "submissions", `${index + 1}-${name}`);
    await writeFiles(source, [...starter, ...ownFiles]);
    const { files } = await readSubmission(source);
    const ticket = await signTicket(await makeKey("miner-keys", name), { subnet, name, files });
    await writeOutput(source + TICKET_SUFFIX, `${JSON.stringify(ticket, null, 2)}\n`);
  }

  // Each in its own folder, so that the project's own .gitignore need not be touched.
  for (const secrets of ["keys", "miner-keys", "private"]) {
    await writeSecret(join(folder, secrets, ".gitignore"), "*\n");
  }
  await writeOutput(join(folder, CONFIG_FILE), configText({ subnet, owner, validators }));
  return addresses;
}

/** Of two files with one path, the later stays. */
async function writeFiles(folder: string, files: readonly SourceFile[]): Promise<void> {
  for (const { path, bytes } of files) {
    const target = join(folder, path);
    try {
      await mkdir(dirname(target), { recursive: true });
      await writeFile(target, bytes);
    } catch (cause) {
      throw fileError("write", target, cause);
    }
  }
}
