import { type Report, reportFormat } from "@tallyproof/composite";
import {
  formatDittoReport,
  parseDittoReport,
  rescoreDittoRun,
  verifyDittoRun,
} from "@tallyproof/ditto";
import type { CliCommand, Context, Result } from "../command.js";
import { findRuns } from "../files/find-runs.js";
import { readFormat, readInput } from "../files/read-input.js";
import { writeOutput } from "../files/write-output.js";
import { refuseFlags } from "../refuse-flags.js";
import {
  type DittoJob,
  openJob,
  type OurJob,
  type ScoringFlags,
  scoringCommand,
  withStoredRules,
} from "../score-files.js";
import { scoreParts } from "../score-parts.js";
import { paragraphs } from "../terminal/text.js";
import { type Comparison, comparisonView } from "../views/comparison.js";
import { dittoScoreView } from "../views/ditto-score.js";
import { reportView } from "../views/report.js";

interface ScoreFlags extends ScoringFlags {
  readonly against?: string | undefined;
  readonly trustDataset?: boolean | undefined;
  readonly out?: string | undefined;
}

/** A score, before it is printed. */
interface Score {
  readonly json: object;
  readonly text: () => string;
  /** What `--out` writes. */
  readonly file: () => string;
}

/** It has no score when a report's rules are not at hand. */
interface Outcome {
  readonly score: Score | undefined;
  readonly comparison?: Comparison;
}

function scoreOf(report: Report): Score {
  const file = (): string => `${JSON.stringify(report, null, 2)}\n`;
  return { json: report, text: () => reportView(report), file };
}

async function ourOutcome(job: OurJob, { against: file, ...flags }: ScoreFlags): Promise<Outcome> {
  const { scorer, dataset, transcript, sources } = job;
  if (file === undefined) return { score: scoreOf(scorer.score(dataset, transcript, sources)) };
  const report = await readFormat(reportFormat, file);
  const trustDataset = flags.trustDataset ?? job.isConverted;
  const { recomputed, isDatasetProved, ...check } = scorer.verify(
    { dataset, transcript, report },
    { sources, trustDataset },
  );
  const comparison = { file, matches: check.status === "holds", ...check };
  return { score: recomputed && scoreOf(recomputed.report), comparison };
}

async function dittoOutcome({ ditto, options }: DittoJob, flags: ScoreFlags): Promise<Outcome> {
  const { against: file, scope } = flags;
  const published = file === undefined ? undefined : parseDittoReport(await readInput(file), file);
  const rescored = rescoreDittoRun(ditto, { ...options, published });
  const { report, ...json } = rescored;
  const score = {
    json,
    text: () => dittoScoreView(rescored),
    file: () => formatDittoReport(report),
  };
  if (file === undefined || !published) return { score };

  const { recomputed, matchesAs, ...check } = verifyDittoRun(ditto, published, {
    ...options,
    scope,
  });
  // From version 9 no report of Ditto's can be proved in full, so that alone does not fail it.
  const matches = check.status === "holds" || check.reason === "partly-on-trust";
  const hint = matchesAs && `It matches under --scope ${matchesAs}.`;
  return { score, comparison: { file, matches, ...check, hint } };
}

async function recompute(
  paths: [string, string?],
  given: ScoreFlags,
  context: Context,
): Promise<Result> {
  if (given.against === undefined) refuseFlags(given, ["trustDataset"], "--against");
  const runs = paths[1] === undefined ? await findRuns(paths[0], context) : [];
  if (runs.some((run) => run !== paths[0])) return scoreParts(runs, given, context);
  const flags = given.against === undefined ? await withStoredRules(paths[0], given) : given;
  const job = await openJob(paths, flags, context);
  const { score, comparison } = await ("ditto" in job
    ? dittoOutcome(job, given)
    : ourOutcome(job, given));
  if (given.out !== undefined && score) await writeOutput(given.out, score.file());
  return {
    json: { ...score?.json, against: comparison },
    text: () => paragraphs(score?.text(), comparison && comparisonView(comparison)),
    failed: comparison?.matches === false,
  };
}

export const scoreCommand: CliCommand = (context) =>
  scoringCommand("score")
    .description("recompute the score of a run, ours or Ditto's, offline")
    .option("--against <report>", "say whether this report is true; exit 1 unless it is")
    .option("--trust-dataset", "with --against: believe a dataset that no seed gives")
    .option("--out <file>", "also write the report here")
    .action(async (first, second, flags) => {
      context.finish(await recompute([first, second], flags, context));
    });
