import { checkOptions } from "@tallyproof/core/internal";
import { creditFor } from "../tools/accuracy.js";
import type { ToolRule, ToolRules } from "../tools/attempt.js";
import { measureCalls } from "../tools/measure-calls.js";
import { callSettings, type ToolRuleOptions, toolRules } from "../tools/rules.js";
import { matcherCheck, schemaCheck, type TextLimits } from "./argument-check.js";

/** The parameters of {@link toolRulesV2}. The schemas say which arguments hold one value. */
export interface ToolRuleOptionsV2 extends ToolRuleOptions {
  /** Default: 300 characters and 3 rivals. */
  readonly argumentLimits?: Partial<TextLimits>;
}

function weighedCalls(options: ToolRuleOptionsV2): ToolRule {
  const { weights, limits: all } = callSettings(options);
  const { fillerWords, maxExtraLength, maxRivals } = all;
  const limits = { fillerWords, maxExtraLength, maxRivals };
  return {
    id: "weighed-calls@2",
    params: { weights: { ...weights }, limits },
    judge(attempt) {
      const [bySchema, byMatcher] = [schemaCheck(attempt, limits), matcherCheck(attempt, limits)];
      return creditFor(measureCalls(attempt.toolCase, attempt.calls, bySchema, byMatcher), weights);
    },
  };
}

/**
 * The rules of `default@2` for tool cases. They differ from version 1 in one thing: an argument is
 * compared by the case's matcher, or else as the tool's schema calls for.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`, naming the parameter.
 */
export function toolRulesV2(overrides?: ToolRuleOptionsV2): ToolRules {
  const options = checkOptions("options", overrides);
  const { accuracy, adjustments } = toolRules(options);
  return { accuracy: [...accuracy.slice(0, -1), weighedCalls(options)], adjustments };
}
