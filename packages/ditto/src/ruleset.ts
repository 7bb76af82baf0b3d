import type { AggregateRules } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import type { AnswerRules, CallRules } from "@tallyproof/grader";
import { type DittoFormula, formulaOf, julyFormula } from "./aggregate/formula.js";
import { type DittoGradedCase, gatesOf, julyGates } from "./aggregate/gates.js";
import type { DittoAnswer } from "./memory/attempt.js";
import { disqualifiers } from "./memory/disqualifiers.js";
import { answerKinds } from "./memory/kinds.js";
import * as accuracy from "./tools/accuracy.js";
import { misreporting, resultUsage, unobservedCap } from "./tools/adjustments.js";
import type { DittoToolAttempt } from "./tools/attempt.js";
import { DITTO_SCOPES, type DittoScope, EARLY, type Era, eraOf } from "./versions.js";

/** Which of Ditto's rules to apply. */
export interface DittoRuleOptions {
  /** The artifact's `bench_version`, from 2 to 12. */
  readonly version: number;
  readonly scope: DittoScope;
  /** The rules as Ditto published them on 13 July 2026, alike in both scopes. Default false. */
  readonly july?: boolean;
}

/** Ditto's scorer, as rules for the pipelines of `grader` and `composite`. */
export interface DittoRuleset extends AggregateRules<DittoGradedCase>, Required<DittoRuleOptions> {
  /** Such as `ditto-v8-scored@1`. */
  readonly id: string;
  readonly memory: AnswerRules<DittoAnswer>;
  readonly tools: CallRules<DittoToolAttempt>;
  readonly formula: DittoFormula;
}

function toolRules(version: number, scored: boolean, era: Era): CallRules<DittoToolAttempt> {
  const { strict, practiceCap } = era;
  return {
    accuracy: [
      accuracy.delivery,
      ...(scored && version >= 10 ? [accuracy.provenance] : []),
      accuracy.noOutsideCall,
      ...(strict ? [accuracy.forbiddenArgument] : []),
      accuracy.fuzzyOutcome,
      accuracy.weighedCalls(strict),
    ],
    adjustments: [
      resultUsage(strict),
      ...(strict ? [misreporting(version >= 8)] : []),
      unobservedCap(scored ? 0 : practiceCap),
    ],
  };
}

/**
 * The rules of Ditto's scorer, as of 22 August 2026, for one version and scope.
 *
 * @throws {@link InputError} `UNKNOWN_VERSION` or `UNKNOWN_SCOPE`.
 */
export function dittoRuleset({ version, scope, july = false }: DittoRuleOptions): DittoRuleset {
  const era = eraOf(version);
  if (!DITTO_SCOPES.includes(scope)) {
    const message = `scope is ${JSON.stringify(scope)}. Pass "practice" or "scored".`;
    throw new InputError("UNKNOWN_SCOPE", message);
  }
  return {
    id: july ? "ditto-july@1" : `ditto-v${version}-${scope}@1`,
    version,
    scope,
    july,
    memory: { disqualifiers: disqualifiers(!july), kinds: answerKinds(), correctAt: 0.5 },
    tools: july ? toolRules(version, false, EARLY) : toolRules(version, scope === "scored", era),
    gates: july ? julyGates() : gatesOf(version, era),
    weights: { tool: 0.5, memory: 0.5 },
    formula: july ? julyFormula : formulaOf(era),
  };
}
