import { InputError } from "@tallyproof/core";
import { rescoreDittoRun } from "@tallyproof/ditto";
import {
  compareRulesets,
  type Flip,
  type RulesetComparison,
  type TwiceGradedRun,
} from "@tallyproof/study";
import type { Context } from "../command.js";
import { scoreFiles, type ScoringFlags } from "../score-files.js";

/** The one or two paths that name a stored run. */
export type RunPaths = readonly [string, (string | undefined)?];

/** The flags of a comparison of rulesets. */
export interface BaselineFlags extends ScoringFlags {
  readonly baseline?: string | undefined;
}

/** Two rulesets on stored runs. */
export interface StoredComparison extends RulesetComparison {
  /** With Ditto's rules as the baseline: the cases whose zero came from how they match text. */
  readonly textMatchingZeros?: readonly string[];
}

interface Graded extends TwiceGradedRun {
  readonly byDitto: boolean;
}

/** Ditto's reasons for a zero that rest on finding, or not finding, a string in the response. */
const TEXT_MATCHING = new Set(
  "no-match distractor forbidden dump question-echo result-unused decoy-quoted".split(" "),
);

async function gradeTwice(
  paths: RunPaths,
  flags: BaselineFlags,
  context: Context,
): Promise<Graded> {
  const { baseline, ruleset = "default", scope, ...rest } = flags;
  const first = await scoreFiles(paths, { ...rest, ruleset: baseline, scope }, context);
  const after = await scoreFiles(paths, { ...rest, ruleset }, context);
  if ("ditto" in after) {
    const message = `Ditto's rules can only be the baseline. Pass --baseline ${ruleset}.`;
    throw new InputError("USAGE", message);
  }
  const byDitto = "ditto" in first;
  const before = byDitto ? rescoreDittoRun(first.ditto, first.options) : first.report;
  if (before.ruleset.id !== after.report.ruleset.id) {
    const { dataset, transcript, report } = after;
    return { dataset, transcript, before, after: report, byDitto };
  }
  throw new InputError(
    "USAGE",
    `Both sides would be ${before.ruleset.id}. Pass a second run, or other rules as --ruleset.`,
  );
}

function isTextMatchingZero({ before, after }: Flip): boolean {
  return before.score === 0 && after.score === 1 && TEXT_MATCHING.has(before.reason);
}

/** Grades each run under `--baseline` and under `--ruleset`, and collects what differs. */
export async function compareStoredRuns(
  paths: readonly RunPaths[],
  flags: BaselineFlags,
  context: Context,
): Promise<StoredComparison> {
  const runs: Graded[] = [];
  for (const run of paths) {
    runs.push(await gradeTwice(run, flags, context));
    if (paths.length > 1) context.progress("Scoring", runs.length, paths.length);
  }
  const comparison = compareRulesets(runs);
  if (!runs[0]?.byDitto) return comparison;
  const zeros = comparison.flips.filter(isTextMatchingZero);
  return { ...comparison, textMatchingZeros: zeros.map(({ caseId }) => caseId) };
}
