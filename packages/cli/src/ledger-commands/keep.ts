import { Command } from "@commander-js/extra-typings";
import { bundleFormat, openRound, readLedger, short, summariseLedger } from "@tallyproof/ledger";
import { importBundles } from "@tallyproof/validator";
import type { CliCommand } from "../command.js";
import { openLedgerFolder } from "../files/ledger-folder.js";
import { expandFolders } from "../files/list-folder.js";
import { readFormat } from "../files/read-input.js";
import { loadRules, pluginFilesOf } from "../project/challenges.js";
import { admitInbox, leftOutNotes } from "../project/inbox.js";
import { pluginOption } from "../run-options.js";
import { table } from "../terminal/table.js";
import { paragraphs, plural } from "../terminal/text.js";
import { dutiesView, dutyRows } from "../views/duties.js";
import { ledgerView } from "../views/ledger.js";
import { ledgerWriter, onLedger } from "./on-ledger.js";

export const showCommand: CliCommand = (context) =>
  new Command("show")
    .description("show where a ledger stands, and which validators it waits for")
    .argument("<ledger>", "its public folder, or the URL of that")
    .action(async (location) => {
      const state = readLedger(await (await openLedgerFolder(location)).readLedger());
      const [summary, duties] = [summariseLedger(state), dutyRows(state)];
      const open = openRound(state) !== undefined;
      context.finish({
        json: { ...summary, open, duties },
        text: () =>
          paragraphs(
            ledgerView(summary),
            open && `Round ${summary.round} is open, so these weights are not final.`,
            duties.length > 0 && dutiesView(duties),
          ),
      });
    });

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

export const importCommand: CliCommand = (context) =>
  ledgerWriter(
    "import",
    "check validators' bundles and record their scores; exit 1 if any is refused",
  )
    .argument("<bundles...>", "bundle files, or folders of them")
    .addOption(pluginOption())
    .action((folder, paths, flags) =>
      onLedger(folder, flags, context, async (keeper, project) => {
        const files = await expandFolders(paths);
        const bundles = await Promise.all(files.map((file) => readFormat(bundleFormat, file)));
        const rules = await loadRules(pluginFilesOf(project, flags.plugin));
        const scores = await importBundles(keeper, bundles, rules);
        const rows = scores.map(({ validator, submission, stage, status, reason }) => [
          short(validator),
          keeper.state.submissions.get(submission)?.name ?? short(submission),
          stage,
          status,
          reason?.message ?? "",
        ]);
        return {
          json: { scores, head: keeper.state.head },
          text: () => table(["validator", "submission", "stage", "status", ""], rows),
          failed: scores.some(({ status }) => status === "refused" || status === "conflict"),
        };
      }),
    );
