export {
  aggregate,
  type Aggregate,
  type AggregateRules,
  type Estimate,
  type Formula,
  type GateFinding,
  type GateResult,
  type GateRule,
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
export { compareCases, compareFields, compareReports, type Difference } from "./differences.js";
export { explainCases, type ExplainedCase } from "./explain.js";
export { gatedMean, stratifiedMean } from "./formula.js";
export { averagedCanaryGate, canaryGate, type CanaryOptions } from "./gates/canary.js";
export { consistencyGate, type ConsistencyOptions } from "./gates/consistency.js";
export { efficiencyGate, type EfficiencyOptions } from "./gates/efficiency.js";
export type { Gate, GradedCase, GradedMemoryCase, GradedToolCase } from "./graded-case.js";
export { matchRecords, type RunSources } from "./match-run.js";
export {
  type CaseResult,
  type FamilyResult,
  type MemoryCaseResult,
  type Report,
  reportFormat,
  type ToolCaseResult,
} from "./report.js";
export {
  type AnyRuleset,
  describeRuleset,
  extendRuleset,
  type Ruleset,
  type RulesetChanges,
  rulesetHash,
  type TaskRules,
} from "./ruleset.js";
export { rulesetFor } from "./ruleset-for.js";
export type { RunCheck } from "./run-check.js";
export { type ScoreOptions, scoreRun } from "./score-run.js";
export type { Telemetry } from "./telemetry.js";
