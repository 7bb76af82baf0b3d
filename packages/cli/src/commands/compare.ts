import { Command, Option } from "@commander-js/extra-typings";
import { parseJson } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { DITTO_SCOPES, dittoFileKind } from "@tallyproof/ditto";
import { compareRuns } from "@tallyproof/study";
import type { CliCommand, Context, Result } from "../command.js";
import { type BaselineFlags, compareStoredRuns, type RunPaths } from "../compare/rulesets.js";
import { findRuns } from "../files/find-runs.js";
import { isFolder } from "../files/list-folder.js";
import { readInput } from "../files/read-input.js";
import { refuseBeside } from "../refuse-flags.js";
import { pluginOption, rulesetOption } from "../run-options.js";
import { openScorer } from "../scorer.js";
import { storedReports } from "../stored-reports.js";
import { flipsView } from "../views/flips.js";
import { pairedRunsView } from "../views/paired-runs.js";

const EXAMPLES = `
Examples:
  tallyproof compare runs/old runs/new              two harnesses, on their common seeds
  tallyproof compare runs/new --ruleset mine --plugin mine.js   two rulesets
  tallyproof compare artifact.json transcript.json  Ditto's verdicts beside ours`;

/** Two paths are one run if the first is its dataset, and otherwise two harnesses. */
async function isDataset(path: string): Promise<boolean> {
  if (await isFolder(path)) return false;
  const value = parseJson(await readInput(path), path);
  return (
    dittoFileKind(value) !== undefined || (isRecord(value) && value.format === "tallyproof/dataset")
  );
}

async function twoHarnesses(
  paths: { readonly a: string; readonly b: string },
  flags: BaselineFlags,
  context: Context,
): Promise<Result> {
  const problem = "is for comparing two rulesets";
  refuseBeside(flags, ["baseline", "scope", "seed"], problem, "Drop it, or pass only one run");
  const scorer = await openScorer(flags);
  const comparison = compareRuns(
    await storedReports(paths.a, flags, scorer, context),
    await storedReports(paths.b, flags, scorer, context),
  );
  return { json: { ...paths, ...comparison }, text: () => pairedRunsView(comparison, paths) };
}

async function twoRulesets(
  paths: RunPaths,
  flags: BaselineFlags,
  context: Context,
): Promise<Result> {
  const [path, transcript] = paths;
  const [first = path, ...others] = transcript === undefined ? await findRuns(path, context) : [];
  const runs = others.map((folder): RunPaths => [folder]);
  const comparison = await compareStoredRuns([[first, transcript], ...runs], flags, context);
  return { json: comparison, text: () => flipsView(comparison) };
}

export const compareCommand: CliCommand = (context) =>
  new Command("compare")
    .description("compare two harnesses on common seeds, or two rulesets on the same transcripts")
    .usage("[options] (RUNS RUNS | RUNS | DATASET TRANSCRIPT)")
    .argument(
      "<first>",
      "a run's folder, a folder of runs or a report; or a dataset, ours or Ditto's",
    )
    .argument("[second]", "the other harness's runs; or the dataset's transcript")
    .addOption(rulesetOption())
    .option(
      "--baseline <name>",
      "the rules that --ruleset is compared with (default: default; for Ditto's files: ditto)",
    )
    .addOption(pluginOption())
    .option("--seed <seed>", "generate the dataset from this seed, and pass only the transcript")
    .addOption(
      new Option("--scope <scope>", "for Ditto's files: where it ran (default: scored)").choices(
        DITTO_SCOPES,
      ),
    )
    .addHelpText("after", EXAMPLES)
    .action(async (first, second, flags) => {
      context.finish(
        second === undefined || (await isDataset(first))
          ? await twoRulesets([first, second], flags, context)
          : await twoHarnesses({ a: first, b: second }, flags, context),
      );
    });
