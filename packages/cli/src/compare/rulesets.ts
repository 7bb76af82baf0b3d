import { type Aggregate, explainCases, type Report } from "@tallyproof/composite";
import { type HarnessResponse, InputError, mean, round6 } from "@tallyproof/core";
import { rescoreDittoRun } from "@tallyproof/ditto";
import {
  type CaseRuling,
  type Figure,
  type Flip,
  type FlipCause,
  flipCauses,
  verdictFlips,
} from "@tallyproof/study";
import type { Context } from "../command.js";
import { type ScoredRun, scoreFiles, type ScoringFlags } from "../score-files.js";

/** The one or two paths that name a stored run. */
export type RunPaths = readonly [string, (string | undefined)?];

/** The flags of a comparison of rulesets. */
export interface BaselineFlags extends ScoringFlags {
  readonly baseline?: string | undefined;
}

/** One ruleset's figures, averaged over the runs. */
export interface Side extends Readonly<Record<Figure, number>> {
  readonly ruleset: Report["ruleset"];
}

/** A flip with what was asked and said. */
export interface ShownFlip extends Flip {
  readonly seed: string;
  readonly question: string;
  /** Of a memory case. */
  readonly expected?: string | undefined;
  readonly response?: HarnessResponse | undefined;
}

/** Two rulesets on the same transcripts. */
export interface RulesetComparison {
  readonly runs: number;
  readonly compared: number;
  readonly before: Side;
  readonly after: Side;
  readonly causes: readonly FlipCause[];
  readonly flips: readonly ShownFlip[];
  readonly leftOut: readonly { readonly caseId: string; readonly reason: string }[];
  /** With Ditto's rules as the baseline: the cases whose zero came from how they match text. */
  readonly textMatchingZeros?: readonly string[];
}

interface Grading extends Aggregate {
  readonly ruleset: Report["ruleset"];
  readonly cases: readonly CaseRuling[];
}

interface Graded {
  readonly before: Grading;
  readonly byDitto: boolean;
  readonly after: ScoredRun;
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
  if (before.ruleset.id !== after.report.ruleset.id) return { before, byDitto, after };
  throw new InputError(
    "USAGE",
    `Both sides would be ${before.ruleset.id}. Pass a second run, or other rules as --ruleset.`,
  );
}

function sideOf([first, ...others]: readonly [Grading, ...Grading[]]): Side {
  const average = (figure: Figure): number =>
    round6(mean([first, ...others].map((grading) => grading[figure])));
  return {
    ruleset: first.ruleset,
    composite: average("composite"),
    meanBeforeGates: average("meanBeforeGates"),
    toolMean: average("toolMean"),
    memoryMean: average("memoryMean"),
  };
}

function flipsOf({ before, after: { dataset, transcript, report } }: Graded) {
  const { flips, ...rest } = verdictFlips(before.cases, report.cases);
  const explained = explainCases(dataset, transcript, report.cases);
  const byId = new Map(explained.map((each) => [each.caseId, each]));
  const shown = flips.map((flip): ShownFlip => {
    const found = byId.get(flip.caseId);
    const expected = found?.type === "memory" ? found.case.key.expected : undefined;
    const { question = "", response } = found ?? {};
    return { seed: report.seed, ...flip, question, expected, response };
  });
  return { ...rest, flips: shown };
}

function isTextMatchingZero({ before, after }: Flip): boolean {
  return before.score === 0 && after.score === 1 && TEXT_MATCHING.has(before.reason);
}

/** Grades each run under `--baseline` and under `--ruleset`, and collects what differs. */
export async function compareRulesets(
  [firstRun, ...otherRuns]: readonly [RunPaths, ...RunPaths[]],
  flags: BaselineFlags,
  context: Context,
): Promise<RulesetComparison> {
  const first = await gradeTwice(firstRun, flags, context);
  const others: Graded[] = [];
  for (const paths of otherRuns) {
    others.push(await gradeTwice(paths, flags, context));
    context.progress("Scoring", others.length + 1, otherRuns.length + 1);
  }
  const found = [first, ...others].map(flipsOf);
  const flips = found.flatMap((run) => run.flips);
  const zeros = flips.filter(isTextMatchingZero).map(({ caseId }) => caseId);
  return {
    runs: found.length,
    compared: found.reduce((total, { compared }) => total + compared, 0),
    before: sideOf([first.before, ...others.map(({ before }) => before)]),
    after: sideOf([first.after.report, ...others.map(({ after }) => after.report)]),
    causes: flipCauses(flips),
    flips,
    leftOut: found.flatMap(({ leftOut }) => leftOut),
    ...(first.byDitto ? { textMatchingZeros: zeros } : {}),
  };
}
