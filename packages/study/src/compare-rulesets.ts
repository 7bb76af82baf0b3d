import { explainCases, type Report } from "@tallyproof/composite";
import {
  type Dataset,
  type HarnessResponse,
  mean,
  round6,
  sum,
  type Transcript,
} from "@tallyproof/core";
import { wrongArgument } from "@tallyproof/core/internal";
import type { Figure } from "./figures.js";
import {
  type CaseRuling,
  type Flip,
  type FlipCause,
  flipCauses,
  verdictFlips,
  type VerdictFlips,
} from "./flips.js";

/** A ruleset's figures. In a comparison they are averaged over the runs. */
export interface RulesetFigures extends Readonly<Record<Figure, number>> {
  readonly ruleset: Report["ruleset"];
}

/** One run under two rulesets. */
export interface TwiceGradedRun {
  readonly dataset: Dataset;
  readonly transcript: Transcript;
  /** A report of ours, or a Ditto rescore. */
  readonly before: RulesetFigures & { readonly cases: readonly CaseRuling[] };
  readonly after: Report;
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
export interface RulesetComparison extends VerdictFlips {
  readonly runs: number;
  readonly before: RulesetFigures;
  readonly after: RulesetFigures;
  readonly causes: readonly FlipCause[];
  readonly flips: readonly ShownFlip[];
}

function averaged(ruleset: Report["ruleset"], runs: readonly RulesetFigures[]): RulesetFigures {
  const average = (figure: Figure): number => round6(mean(runs.map((run) => run[figure])));
  return {
    ruleset,
    composite: average("composite"),
    meanBeforeGates: average("meanBeforeGates"),
    toolMean: average("toolMean"),
    memoryMean: average("memoryMean"),
  };
}

function flipsOf({ dataset, transcript, before, after }: TwiceGradedRun) {
  const { flips, ...rest } = verdictFlips(before.cases, after.cases);
  const explained = explainCases(dataset, transcript, after.cases);
  const byId = new Map(explained.map((each) => [each.caseId, each]));
  const shown = flips.map((flip): ShownFlip => {
    const found = byId.get(flip.caseId);
    const expected = found?.type === "memory" ? found.case.key.expected : undefined;
    const { question = "", response } = found ?? {};
    return { seed: after.seed, ...flip, question, expected, response };
  });
  return { ...rest, flips: shown };
}

/**
 * What a change of rules does to many runs: the figures on each side, every verdict that flips,
 * and the commonest causes.
 *
 * @example
 * const before = scoreRun(dataset, transcript);
 * const after = scoreRun(dataset, transcript, { ruleset: mine });
 * compareRulesets([{ dataset, transcript, before, after }]).causes;
 */
export function compareRulesets(runs: readonly TwiceGradedRun[]): RulesetComparison {
  const [first] = runs;
  if (!first) throw wrongArgument("runs[0]", first, "at least one run");
  const found = runs.map(flipsOf);
  const flips = found.flatMap((run) => run.flips);
  return {
    runs: runs.length,
    compared: sum(found.map(({ compared }) => compared)),
    before: averaged(
      first.before.ruleset,
      runs.map(({ before }) => before),
    ),
    after: averaged(
      first.after.ruleset,
      runs.map(({ after }) => after),
    ),
    causes: flipCauses(flips),
    flips,
    leftOut: found.flatMap(({ leftOut }) => leftOut),
  };
}
