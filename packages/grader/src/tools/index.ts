export type { CallWeights } from "./accuracy.js";
export type { ArgumentLimits } from "./argument-check.js";
export type { ToolAdjustment, ToolAttempt, ToolRule, ToolRules } from "./attempt.js";
export { gradeToolCase, type GradeToolOptions } from "./grade-tool-case.js";
export { type CallMeasures, type CallPlan, measureCalls } from "./measure-calls.js";
export {
  type ArgumentCheck,
  argumentOf,
  type GivenArgument,
  type MatcherCheck,
} from "./pair-calls.js";
export {
  type AccuracyRule,
  type AdjustmentRule,
  type CallRules,
  gradeCalls,
  type ToolCredit,
  type ToolStep,
  type ToolVerdict,
} from "./pipeline.js";
export { defaultToolRules, type ToolRuleOptions, toolRules } from "./rules.js";
