import { InputError } from "@tallyproof/core";
import { type Bundle, bundleFormat } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import { importBundles } from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { expandFolders } from "../files/list-folder.js";
import { readFormat } from "../files/read-input.js";
import { loadRules, pluginFilesOf } from "../project/challenges.js";
import { admitInbox, type LeftOut, leftOutNotes } from "../project/inbox.js";
import { pluginOption } from "../run-options.js";
import { table } from "../terminal/table.js";
import { paragraphs, plural } from "../terminal/text.js";
import { ledgerWriter, onLedger } from "./on-ledger.js";

export const admitCommand: CliCommand = (context) =>
  ledgerWriter("admit", "record the new submissions as first seen now, without a round").action(
    (folder, flags) =>
      onLedger(folder, flags, context, async (keeper, project) => {
        const intake = await admitInbox(project, keeper);
        const admitted = `Admitted ${plural(intake.admitted.length, "submission")}.`;
        return {
          json: intake,
          text: () => [admitted, ...leftOutNotes(intake.leftOut)].join("\n"),
          failed: intake.leftOut.length > 0,
        };
      }),
  );

const isTrouble = (status: string): boolean => ["refused", "refuted", "conflict"].includes(status);

/** One validator's damaged file must not cost the others their deadline. */
async function readBundles(
  paths: readonly string[],
): Promise<{ bundles: Bundle[]; leftOut: LeftOut[] }> {
  const bundles: Bundle[] = [];
  const leftOut: LeftOut[] = [];
  for (const path of await expandFolders(paths)) {
    try {
      bundles.push(await readFormat(bundleFormat, path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      leftOut.push({ path, code: error.code, message: error.message });
    }
  }
  const [first] = leftOut;
  if (first && bundles.length === 0) throw new InputError(first.code, first.message);
  return { bundles, leftOut };
}

export const importCommand: CliCommand = (context) =>
  ledgerWriter(
    "import",
    "check validators' bundles and record their scores; exit 1 if any is refused",
  )
    .argument("<bundles...>", "bundle files, or folders of them")
    .addOption(pluginOption())
    .action((folder, paths, flags) =>
      onLedger(folder, flags, context, async (keeper, project) => {
        const { bundles, leftOut } = await readBundles(paths);
        const rules = await loadRules(pluginFilesOf(project, flags.plugin));
        const scores = await importBundles(keeper, bundles, rules);
        const header = ["validator", "submission", "stage", "status", ""];
        const rows = scores.map(({ validator, submission, stage, status, reason }) => [
          shortId(validator),
          keeper.state.submissions.get(submission)?.name ?? shortId(submission),
          stage,
          status,
          reason?.message ?? "",
        ]);
        return {
          json: { scores, leftOut, head: keeper.state.head },
          text: () =>
            paragraphs(
              rows.length > 0 ? table(header, rows) : "There are no scores to import.",
              leftOutNotes(leftOut).join("\n"),
            ),
          failed: leftOut.length > 0 || scores.some(({ status }) => isTrouble(status)),
        };
      }),
    );
