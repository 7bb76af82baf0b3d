import { InputError, round6 } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { Credit, RuleFinding, Rule } from "../memory/pipeline.js";

/** What a rule awards to a tool case. */
export interface ToolCredit extends Credit {
  /** The figures behind the score, by name, such as `selection`. */
  readonly parts?: Readonly<Record<string, number>>;
  /** Everything that cost credit, when `explanation` tells only the first. */
  readonly faults?: readonly RuleFinding[];
}

/** Judges the calls of a case. `Input` is whatever the rules of a ruleset read. */
export interface AccuracyRule<Input> extends Rule {
  /** Returns nothing to leave the case to the next rule. */
  judge(input: Input): ToolCredit | undefined;
}

/** Changes a tool case's score for something other than its calls' accuracy. */
export interface AdjustmentRule<Input> extends Rule {
  /** Returns the new score, or nothing when the rule does not concern the case. */
  adjust(score: number, input: Input): ToolCredit | undefined;
}

/** The rules that grade one tool case. */
export interface CallRules<Input> {
  /** Tried in order; the first that answers gives the accuracy. */
  readonly accuracy: readonly AccuracyRule<Input>[];
  /** Applied in order, each to the score so far. */
  readonly adjustments: readonly AdjustmentRule<Input>[];
}

/** What one rule said, and the score after it. */
export interface ToolStep extends ToolCredit {
  /** The rule's id. */
  readonly rule: string;
}

/** The outcome of a tool case, as plain JSON. Its finding is that of the step that cost most. */
export interface ToolVerdict extends Credit {
  /** The id of the rule that decided. */
  readonly rule: string;
  /** The score before any adjustment. */
  readonly accuracy: number;
  /** The accuracy, then each adjustment that concerned the case. */
  readonly steps: readonly ToolStep[];
}

function stepOf(rule: Rule, credit: ToolCredit): ToolStep {
  const score = checkNumber(`The score from ${rule.id}`, credit.score, { min: 0, max: 1 });
  return { rule: rule.id, ...credit, score: round6(score) };
}

function accuracyOf<Input>(input: Input, rules: CallRules<Input>): ToolStep {
  for (const rule of rules.accuracy) {
    const credit = rule.judge(input);
    if (credit) return stepOf(rule, credit);
  }
  throw new InputError(
    "NO_ACCURACY_RULE",
    "None of the ruleset's accuracy rules judged a tool case. End the list with one that always does.",
  );
}

/**
 * The pipeline for tool cases: one accuracy rule, then every adjustment, each rounded to six
 * decimals. It knows nothing of `Input`, so a fork can run its own case format through it.
 *
 * @throws {@link InputError} `NO_ACCURACY_RULE`, or `OUT_OF_RANGE` for a score outside [0, 1].
 */
export function gradeCalls<Input>(input: Input, rules: CallRules<Input>): ToolVerdict {
  const first = accuracyOf(input, rules);
  const steps = [first];
  let { score } = first;
  let deciding = first;
  let greatestLoss = 1 - score;
  for (const rule of rules.adjustments) {
    const credit = rule.adjust(score, input);
    if (!credit) continue;
    const step = stepOf(rule, credit);
    if (score - step.score > greatestLoss) {
      greatestLoss = score - step.score;
      deciding = step;
    }
    score = step.score;
    steps.push(step);
  }
  const { rule, reason, explanation, span } = deciding;
  const verdict = { score, rule, reason, explanation, accuracy: first.score, steps };
  return span ? Object.assign(verdict, { span }) : verdict;
}
