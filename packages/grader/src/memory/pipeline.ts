import { InputError, type Json, round6 } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { English } from "../text/english.js";
import type { Span } from "../text/span.js";

/** A small function with a name for ever. A ruleset's hash covers `id` and `params`. */
export interface Rule {
  /** Versioned, such as `value@1`. Any change of behaviour takes a new version. */
  readonly id: string;
  /** Every setting that the function depends on. */
  readonly params?: Json;
}

/** Why a rule decided as it did. */
export interface RuleFinding {
  /** A stable kebab-case code, such as `match` or `decoy`. */
  readonly reason: string;
  /** One sentence for a person. */
  readonly explanation: string;
  /** The words that decided it, when some did. */
  readonly span?: Span;
}

/** What an answer kind awards. */
export interface Credit extends RuleFinding {
  /** From 0 to 1. */
  readonly score: number;
}

/** Awards credit to the answers of one kind. `Input` is whatever the rules of a ruleset read. */
export interface KindRule<Input> extends Rule {
  /** What keys call it, such as `value`. */
  readonly name: string;
  grade(input: Input): Credit;
}

/** Scores an answer zero, whatever its kind would award. */
export interface ZeroRule<Input> extends Rule {
  /** Returns nothing when the answer is clean. */
  check(input: Input): RuleFinding | undefined;
}

/** The rules that grade one answer. */
export interface AnswerRules<Input> {
  /** Tried in order; the first that finds something decides. */
  readonly disqualifiers: readonly ZeroRule<Input>[];
  /** Of two kinds with one name the later counts, so appending a kind overrides it. */
  readonly kinds: readonly KindRule<Input>[];
  /** The least score that counts as correct. */
  readonly correctAt: number;
  /** How text is read. Default `englishV1`. */
  readonly english?: English;
}

/** The outcome of grading one answer, as plain JSON. */
export interface AnswerVerdict extends Credit {
  readonly correct: boolean;
  /** The id of the rule that decided. */
  readonly rule: string;
}

/**
 * The pipeline itself: disqualifiers in order, then the kind named `kind`. It knows nothing of
 * `Input`, so a fork can run its own case format and text matching through it.
 *
 * @throws {@link InputError} `UNKNOWN_ANSWER_KIND` if the rules lack the kind, or `OUT_OF_RANGE`
 * if the kind awards a score outside [0, 1].
 */
export function gradeAnswer<Input>(
  input: Input,
  kind: string,
  rules: AnswerRules<Input>,
): AnswerVerdict {
  const kindRule = kindNamed(kind, rules.kinds);
  for (const rule of rules.disqualifiers) {
    const finding = rule.check(input);
    if (finding) return verdictOf(rule, finding, 0, false);
  }
  const credit = kindRule.grade(input);
  if (!(credit.score >= 0 && credit.score <= 1)) {
    checkNumber(`The score from ${kindRule.id}`, credit.score, { min: 0, max: 1 });
  }
  return verdictOf(kindRule, credit, round6(credit.score), credit.score >= rules.correctAt);
}

/** The last of `kinds` that is called `name`. */
export function kindNamed<Input>(name: string, kinds: readonly KindRule<Input>[]): KindRule<Input> {
  const kind = kinds.findLast((candidate) => candidate.name === name);
  if (kind) return kind;
  const known = [...new Set(kinds.map((candidate) => candidate.name))].join(", ");
  throw new InputError(
    "UNKNOWN_ANSWER_KIND",
    `The ruleset has no answer kind ${JSON.stringify(name)}. Add it, or use one of: ${known}.`,
  );
}

function verdictOf(
  rule: Rule,
  finding: RuleFinding,
  score: number,
  correct: boolean,
): AnswerVerdict {
  const { reason, explanation, span } = finding;
  return span
    ? { score, correct, rule: rule.id, reason, explanation, span }
    : { score, correct, rule: rule.id, reason, explanation };
}
