import { compareReports, reportFormat } from "@tallyproof/composite";
import {
  compareDittoReports,
  type DittoReport,
  formatDittoReport,
  parseDittoReport,
  rescoreDittoRun,
} from "@tallyproof/ditto";
import type { CliCommand, Result } from "../command.js";
import { readFormat, readInput } from "../files/read-input.js";
import { writeOutput } from "../files/write-output.js";
import { type DittoJob, type ScoredRun, scoreFiles, scoringCommand } from "../score-files.js";
import { paragraphs } from "../terminal/text.js";
import { type Comparison, comparisonView } from "../views/comparison.js";
import { dittoScoreView } from "../views/ditto-score.js";
import { reportView } from "../views/report.js";

/** A score, before it is printed. */
interface Outcome {
  readonly json: object;
  readonly text: () => string;
  /** What `--out` writes. */
  readonly file: () => string;
  readonly comparison: Comparison | undefined;
}

/** Another run's report differs everywhere, and may be honest all the same. */
function seedHint(own: { seed: string }, published: { seed: string }): string | undefined {
  if (own.seed === published.seed) return undefined;
  return `It is the report of another run: its seed is ${published.seed}, not ${own.seed}.`;
}

async function ourOutcome({ report }: ScoredRun, against: string | undefined): Promise<Outcome> {
  let comparison: Comparison | undefined;
  if (against !== undefined) {
    const published = await readFormat(reportFormat, against);
    const differences = compareReports(report, published);
    const hint = seedHint(report, published);
    comparison = { file: against, matches: differences.length === 0, differences, hint };
  }
  const file = (): string => `${JSON.stringify(report, null, 2)}\n`;
  return { json: report, text: () => reportView(report), file, comparison };
}

/** Neither file records the scope, so the commonest cause of a difference is the wrong one. */
function scopeHint({ ditto, options }: DittoJob, published: DittoReport): string | undefined {
  const scope = options.scope === "scored" ? "practice" : "scored";
  const { report } = rescoreDittoRun(ditto, { ...options, scope, published });
  if (compareDittoReports(report, published).length > 0) return undefined;
  return `It matches under --scope ${scope}.`;
}

async function dittoOutcome(job: DittoJob, against: string | undefined): Promise<Outcome> {
  const published =
    against === undefined ? undefined : parseDittoReport(await readInput(against), against);
  const score = rescoreDittoRun(job.ditto, { ...job.options, published });
  const { report, ...json } = score;
  let comparison: Comparison | undefined;
  if (against !== undefined && published) {
    const differences = compareDittoReports(report, published);
    const matches = differences.length === 0;
    const hint = matches ? undefined : (seedHint(report, published) ?? scopeHint(job, published));
    comparison = { file: against, matches, differences, hint };
  }
  const file = (): string => formatDittoReport(report);
  return { json, text: () => dittoScoreView(score), file, comparison };
}

function resultOf({ json, text, comparison }: Outcome): Result {
  if (!comparison) return { json, text };
  return {
    json: { ...json, against: comparison },
    text: () => paragraphs(text(), comparisonView(comparison)),
    failed: !comparison.matches,
  };
}

export const scoreCommand: CliCommand = (context) =>
  scoringCommand("score")
    .description("recompute the score of a run, ours or Ditto's, offline")
    .option("--against <report>", "compare with a published report; exit 1 on any difference")
    .option("--out <file>", "also write the report here")
    .action(async (first, second, flags) => {
      const run = await scoreFiles([first, second], flags, context);
      const outcome = await ("ditto" in run
        ? dittoOutcome(run, flags.against)
        : ourOutcome(run, flags.against));
      if (flags.out !== undefined) await writeOutput(flags.out, outcome.file());
      context.finish(resultOf(outcome));
    });
