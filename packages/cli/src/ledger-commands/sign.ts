import { basename, resolve } from "node:path";
import { Command } from "@commander-js/extra-typings";
import { InputError, type SourceFile } from "@tallyproof/core";
import { readSubnet, type Subnet, submissionId } from "@tallyproof/ledger";
import { readSubmission } from "@tallyproof/sandbox";
import {
  type KeySigner,
  newKeyFile,
  openLedgerFolder,
  signerFromKeyFile,
  signTicket,
} from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { readInput } from "../files/read-input.js";
import { writeOutput, writeSecret } from "../files/write-output.js";
import { CONFIG_FILE } from "../project/config.js";
import { TICKET_SUFFIX } from "../project/inbox.js";
import { openProject, readSigner } from "../project/project.js";

export const keyCommand: CliCommand = (context) =>
  new Command("key")
    .description("write a new key file, and print its address")
    .argument("<file>", "where to write it; it must not exist")
    .action(async (file) => {
      const keyFile = newKeyFile();
      await writeSecret(file, keyFile);
      const { address } = signerFromKeyFile(keyFile);
      context.finish({ json: { address, file }, text: () => address });
    });

async function subnetOf(flags: { ledger?: string; config?: string }): Promise<Subnet> {
  if (flags.ledger !== undefined) return readSubnet(await openLedgerFolder(flags.ledger));
  const subnet = (await openProject(flags.config)).config.policy?.subnet;
  if (subnet) return subnet;
  throw new InputError("USAGE", "Say which subnet this is for, with --ledger or --config.");
}

/** The source goes to the keeper and to every validator. */
function checkHoldsNoKey(source: string, files: readonly SourceFile[], keyFile: Uint8Array): void {
  const leak = files.find(({ bytes }) => Buffer.compare(bytes, keyFile) === 0);
  if (!leak) return;
  const problem = `${source} holds your key, as ${leak.path}`;
  throw new InputError("SECRET_IN_SOURCE", `${problem}. Move it out, and sign again.`);
}

/** Reads what a miner enters, with its key and its name. */
export async function readEntry(
  source: string,
  flags: { readonly key: string; readonly name?: string },
): Promise<{ path: string; miner: KeySigner; name: string; files: readonly SourceFile[] }> {
  const path = resolve(source);
  const { files } = await readSubmission(source);
  const miner = await readSigner(flags.key);
  checkHoldsNoKey(source, files, await readInput(flags.key));
  const ownName = basename(path).replace(/\.(tar\.gz|tgz)$/i, "");
  return { path, miner, name: flags.name ?? ownName.slice(0, 64), files };
}

export const signCommand: CliCommand = (context) =>
  new Command("sign")
    .description("as a miner, write the signed ticket that goes beside a submission")
    .argument("<source>", "a folder, a .tar.gz or one file")
    .requiredOption("--key <file>", "the miner's hotkey file")
    .option("--ledger <location>", "the subnet's public folder, or the URL of that")
    .option("--config <file>", `or its config (default: ${CONFIG_FILE})`)
    .option("--name <name>", "a label for people (default: the source's name)")
    .action(async (source, flags) => {
      const { path, miner, name, files } = await readEntry(source, flags);
      const entering = { subnet: await subnetOf(flags), name, files };
      const ticket = await signTicket(miner, entering);
      const file = path + TICKET_SUFFIX;
      await writeOutput(file, `${JSON.stringify(ticket, null, 2)}\n`);
      context.finish({
        json: { ticket: file, id: submissionId(ticket.claim), ...ticket.claim },
        text: () => `Wrote ${file}. Hand it in beside the source.`,
      });
    });
