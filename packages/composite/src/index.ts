export type {
  Dataset,
  FileFormat,
  HarnessResponse,
  JsonObject,
  MemoryCase,
  ModelUsage,
  RunSize,
  ToolCall,
  ToolCase,
  Transcript,
} from "@tallyproof/core";
export type {
  AnswerKind,
  AnswerRules,
  CallRules,
  Disqualifier,
  EnglishChanges,
  MemoryRules,
  MemoryVerdict,
  Rule,
  ToolAdjustment,
  ToolRule,
  ToolRules,
  ToolVerdict,
} from "@tallyproof/grader";
export {
  type Aggregate,
  aggregate,
  type AggregateRules,
  type Estimate,
  type Formula,
  type GateFinding,
  type GateResult,
  type GateRule,
  type Half,
  type PartMeans,
  type PartRules,
  type ScoredCase,
  type Weights,
} from "./aggregate.js";
export {
  builtInRulesets,
  defaultRuleset,
  defaultRulesetV2,
  excuseRejectedDecoysRuleset,
  excuseRejectedDecoysRulesetV2,
  findRuleset,
} from "./built-in-rulesets.js";
export * from "./deprecated.js";
export { compareReports, type Difference } from "./differences.js";
export { type Exchange, explainCases, type ExplainedCase } from "./explain.js";
export { gatedMean, stratifiedMean } from "./formula.js";
export { averagedCanaryGate, canaryGate, type CanaryOptions } from "./gates/canary.js";
export { consistencyGate, type ConsistencyOptions } from "./gates/consistency.js";
export { efficiencyGate, type EfficiencyOptions } from "./gates/efficiency.js";
export type {
  Gate,
  GradedBase,
  GradedCase,
  GradedMemoryCase,
  GradedToolCase,
} from "./graded-case.js";
export type { RunSources } from "./match-run.js";
export {
  type CaseResult,
  type FamilyResult,
  type MemoryCaseResult,
  type Report,
  reportFormat,
  type ToolCaseResult,
} from "./report.js";
export { rulesetFor } from "./ruleset-for.js";
export {
  type AnyRuleset,
  describeRuleset,
  extendRuleset,
  type Ruleset,
  type RulesetChanges,
  rulesetHash,
  type TaskRules,
} from "./ruleset.js";
export type { RunCheck } from "./run-check.js";
export { type ScoreOptions, scoreRun } from "./score-run.js";
export type { Telemetry } from "./telemetry.js";
