import { Command } from "@commander-js/extra-typings";
import { shortId } from "@tallyproof/ledger/internal";
import type { SubmissionOutcome } from "@tallyproof/service";
import { nodeAt } from "../chain/node.js";
import type { CliCommand } from "../command.js";
import { writeOutput } from "../files/write-output.js";
import { readEntry } from "../ledger-commands/sign.js";
import { pluginOption } from "../run-options.js";
import { addSandboxOptions } from "../sandbox-option.js";
import { checkEntry } from "../service/check-entry.js";
import { loadService, pollSeconds } from "../service/unattended.js";
import { facts } from "../terminal/table.js";
import { percent } from "../terminal/text.js";

function outcomeView({ reason, message, score, weight }: SubmissionOutcome): string {
  return facts([
    ["Outcome", reason],
    ["Score", score?.toFixed(4) ?? "none"],
    ["Weight", percent(weight)],
    ["Why", message],
  ]);
}

export const submitCommand: CliCommand = (context) =>
  addSandboxOptions(
    new Command("submit")
      .description("as a miner, check a submission, upload it, and follow it to its outcome")
      .argument("<source>", "a folder, a .tar.gz or one file")
      .argument("<url>", "where the subnet's keeper serves")
      .requiredOption("--key <file>", "the miner's hotkey file")
      .option("--name <name>", "a label for people (default: the source's name)")
      .option("--chain <url>", "a node, if the subnet dates submissions by commitments")
      .option("--payment <text>", "proof of payment, if the subnet charges a fee")
      .option("--no-build", "do not build it first")
      .option("--no-wait", "stop at the receipt")
      .option("--poll-seconds <n>", "how often to ask for the outcome (default: 6)", pollSeconds)
      .addOption(pluginOption()),
  ).action(async (source, url, flags) => {
    const { awaitOutcome, submitSource } = await loadService();
    const { path, ...entry } = await readEntry(source, flags);
    const signal = context.interruption();
    const receipt = await submitSource(url, {
      ...entry,
      signal,
      payment: flags.payment,
      node:
        flags.chain === undefined ? undefined : await nodeAt(flags.chain, "Pass one to --chain"),
      check: (policy) => checkEntry(entry.files, policy, { ...flags, url }, context),
    });
    const { submission, index, firstSeen } = receipt.claim;
    // One for each submission, so that an update does not replace the proof of the one before.
    const file = `${path}.${shortId(submission)}.receipt.json`;
    await writeOutput(file, `${JSON.stringify(receipt, null, 2)}\n`);
    const taken = `Submission ${shortId(submission)} is record ${index}, first seen ${firstSeen}. Keep ${file}.`;
    if (flags.wait)
      context.note(`${taken}\nWaiting for a round to decide it. Ctrl-C loses nothing.`);
    const outcome = flags.wait
      ? await awaitOutcome(url, receipt, { signal, pollSeconds: flags.pollSeconds })
      : undefined;
    context.finish({
      json: { receipt, file, outcome },
      text: () => (outcome ? outcomeView(outcome) : taken),
    });
  });
