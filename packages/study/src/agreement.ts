import { defaultRuleset, type Ruleset } from "@tallyproof/composite";
import { exp, InputError, log, round6 } from "@tallyproof/core";
import { compareText, groupBy } from "@tallyproof/core/internal";
import { gradeMemoryCase, type MemoryVerdict } from "@tallyproof/grader";
import type { Label } from "./labels.js";

/** How often a ruleset gives the label's verdict. */
export interface Tally {
  readonly total: number;
  readonly agreed: number;
  /** `agreed` over `total`. */
  readonly agreement: number;
  /** The costly mistake: a miner can farm it. */
  readonly wrongAccepted: number;
  readonly rightRejected: number;
}

/** A labelled answer with the ruleset's verdict on it. */
export interface JudgedLabel extends Label {
  readonly verdict: MemoryVerdict;
}

/** A ruleset measured against labelled answers. */
export interface LabelAgreement extends Tally {
  /** By tag, in order. Answers with none are under `untagged`. */
  readonly tags: readonly (Tally & { readonly tag: string })[];
  /** In order of id. */
  readonly disagreements: readonly JudgedLabel[];
}

/** Where a fork and its baseline part ways on labelled answers. */
export interface AgreementChange {
  /** Ids of the answers on which only the fork gives the label's verdict. */
  readonly fixed: readonly string[];
  /** Ids of those on which only the baseline does. */
  readonly broken: readonly string[];
  /** The chance of a split this uneven between equally good rulesets: an exact sign test. */
  readonly pValue: number;
}

/** What a label says, and what the rules said. */
interface Judged {
  readonly correct: boolean;
  readonly verdict: { readonly correct: boolean };
}

const agrees = ({ correct, verdict }: Judged): boolean => correct === verdict.correct;

function judge(label: Label, { memory: rules }: Ruleset): JudgedLabel {
  try {
    return { ...label, verdict: gradeMemoryCase(label.case, label.response, { rules }) };
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    const message = `The labelled answer ${JSON.stringify(label.id)}: ${cause.message}`;
    throw new InputError(cause.code, message, { cause });
  }
}

export function tallyOf(judged: readonly Judged[]): Tally {
  const missed = judged.filter((label) => !agrees(label));
  const agreed = judged.length - missed.length;
  const rightRejected = missed.filter(({ correct }) => correct).length;
  return {
    total: judged.length,
    agreed,
    agreement: round6(agreed / judged.length),
    wrongAccepted: missed.length - rightRejected,
    rightRejected,
  };
}

/**
 * Grades labelled answers under `ruleset` and counts where it differs from the labels.
 *
 * @throws {@link InputError} `NO_LABELS`, or naming a label whose key the ruleset cannot read.
 */
export function measureAgreement(
  labels: readonly Label[],
  ruleset: Ruleset = defaultRuleset,
): LabelAgreement {
  if (labels.length === 0) {
    throw new InputError("NO_LABELS", "There are no labelled answers. Pass at least one.");
  }
  const judged = labels.map((label) => judge(label, ruleset));
  return {
    ...tallyOf(judged),
    tags: [...groupBy(judged, ({ tag = "untagged" }) => tag)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([tag, tagged]) => ({ tag, ...tallyOf(tagged) })),
    disagreements: judged.filter((label) => !agrees(label)).sort((a, b) => compareText(a.id, b.id)),
  };
}

/** Two-sided. It sums in logarithms, since 2 to the power of a long list overflows. */
function signTest(wins: number, losses: number): number {
  const trials = wins + losses;
  let logChance = -trials * log(2);
  let tail = 0;
  for (let count = 0; count <= Math.min(wins, losses); count++) {
    tail += exp(logChance);
    logChance += log((trials - count) / (count + 1));
  }
  return round6(Math.min(1, 2 * tail));
}

/**
 * Says whether `fork` reads labelled answers better than `baseline` does.
 *
 * @throws {@link InputError} naming a label whose key either ruleset cannot read.
 */
export function compareAgreement(
  labels: readonly Label[],
  baseline: Ruleset,
  fork: Ruleset,
): AgreementChange {
  const onlyUnder = (one: Ruleset, other: Ruleset): string[] =>
    labels
      .filter((label) => agrees(judge(label, one)) && !agrees(judge(label, other)))
      .map(({ id }) => id)
      .sort(compareText);
  const fixed = onlyUnder(fork, baseline);
  const broken = onlyUnder(baseline, fork);
  return { fixed, broken, pValue: signTest(fixed.length, broken.length) };
}
