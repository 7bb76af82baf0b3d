import { InputError, round6 } from "@tallyproof/core";
import { checkNumber, checkOptions } from "@tallyproof/core/internal";
import { type CallWeights, noCallExpected, retrievalExpected, weighedCalls } from "./accuracy.js";
import { rememberedFact, resultUsage, unobservedCap } from "./adjustments.js";
import type { ArgumentLimits } from "./argument-check.js";
import type { ToolRules } from "./attempt.js";

/** The parameters of the built-in rules for tool cases. */
export interface ToolRuleOptions {
  /** Default 0.4 for selection, 0.4 for arguments and 0.2 for discipline. */
  readonly weights?: CallWeights;
  /** Default: settings, recipients, names, links and ids are single-valued; 300 characters; 3 rivals. */
  readonly argumentLimits?: Partial<ArgumentLimits>;
  /** The share of the score for quoting a served result, in cases that ask for it. Default 0.6. */
  readonly resultUsageWeight?: number;
  /** The most that a case earns when its calls are only self-reported. Default 0.5. */
  readonly unobservedCap?: number;
  /** Also cap cases that expect a retrieval beside an outside call. Default false, as at Ditto. */
  readonly capMixedCases?: boolean;
}

const SHARE = { min: 0, max: 1 };
const COUNT = { min: 0, integer: true };

function checkWeights(weights: CallWeights): CallWeights {
  let total = 0;
  for (const part of ["selection", "arguments", "discipline"] as const) {
    total += checkNumber(`weights.${part}`, weights[part], SHARE);
  }
  if (round6(total) === 1) return weights;
  throw new InputError("OUT_OF_RANGE", `The weights add up to ${round6(total)}. Make that 1.`);
}

function argumentLimits(limits: Partial<ArgumentLimits> = {}): ArgumentLimits {
  const settings = ["color", "effort", "font", "model", "theme"];
  const targets = [
    "image_url",
    "job_id",
    "name",
    "pair_id",
    "recipe_id",
    "subject_id",
    "to",
    "urls",
  ];
  return {
    singleValued: limits.singleValued ?? [...settings, ...targets],
    fillerWords: limits.fillerWords ?? ["a", "colour", "mode", "my", "the"],
    maxExtraLength: checkNumber("maxExtraLength", limits.maxExtraLength ?? 300, COUNT),
    maxRivals: checkNumber("maxRivals", limits.maxRivals ?? 3, COUNT),
  };
}

/** What the options say of weighing calls, checked and with the defaults filled in. */
export function callSettings(options: ToolRuleOptions): {
  weights: CallWeights;
  limits: ArgumentLimits;
} {
  const { weights = { selection: 0.4, arguments: 0.4, discipline: 0.2 } } = options;
  return { weights: checkWeights(weights), limits: argumentLimits(options.argumentLimits) };
}

/**
 * The built-in rules for tool cases, with some parameters changed.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`, naming the parameter.
 */
export function toolRules(overrides?: ToolRuleOptions): ToolRules {
  const options = checkOptions("options", overrides);
  const usageWeight = checkNumber("resultUsageWeight", options.resultUsageWeight ?? 0.6, SHARE);
  const cap = checkNumber("unobservedCap", options.unobservedCap ?? 0.5, SHARE);
  const { weights, limits } = callSettings(options);
  return {
    accuracy: [noCallExpected, retrievalExpected, weighedCalls(weights, limits)],
    adjustments: [
      rememberedFact,
      resultUsage(usageWeight),
      unobservedCap(cap, options.capMixedCases ?? false),
    ],
  };
}

/** The rules for tool cases when no others are given. */
export const defaultToolRules: ToolRules = /* @__PURE__ */ toolRules();
