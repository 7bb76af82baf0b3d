export type {
  Aggregate,
  AggregateRules,
  Difference,
  Estimate,
  ExplainedCase,
  Formula,
  GateResult,
  RunCheck,
  RunSources,
  ScoredCase,
} from "@tallyproof/composite";
export type { Dataset, ExpectedCall, Json, ToolCall, Transcript } from "@tallyproof/core";
export type { AnswerRules, AnswerVerdict, CallRules, ToolVerdict } from "@tallyproof/grader";
export type { Entry, IncentiveConfig } from "@tallyproof/incentive";
export type { DittoFormula } from "./aggregate/formula.js";
export type { DittoGradedCase } from "./aggregate/gates.js";
export { dittoTokenPenalty, type DittoUnproven } from "./aggregate/outside-figures.js";
export { aggregateDittoCases, type DittoAggregate } from "./aggregate/totals.js";
export { compareDittoReports } from "./compare-reports.js";
export { convertDittoRun, type ConvertedDittoRun } from "./convert/run.js";
export * from "./deprecated.js";
export { explainDittoCases } from "./explain.js";
export {
  dittoFileKind,
  type DittoFileKind,
  parseDittoArtifact,
  parseDittoTranscript,
} from "./files/parse.js";
export {
  type DittoAuditPairs,
  type DittoCaseEntry,
  type DittoCategory,
  type DittoDetails,
  type DittoReport,
  type DittoTotals,
  formatDittoReport,
  parseDittoReport,
} from "./files/report.js";
export { type DittoRun, readDittoRun } from "./files/run.js";
export type {
  DittoArtifact,
  DittoCall,
  DittoCaseRecord,
  DittoExpectedTool,
  DittoMemoryCase,
  DittoResponse,
  DittoToolCase,
  DittoToolProvenance,
  DittoTranscript,
} from "./files/types.js";
export type { DittoCaseResult } from "./grade-run.js";
export { type DittoLedger, isDittoLedger, parseDittoLedger } from "./ledger-entries.js";
export type { AnswerText, DittoAnswer } from "./memory/attempt.js";
export { type DittoMemoryVerdict, gradeDittoMemoryCase } from "./memory/grade.js";
export { type DittoRescore, type DittoRescoreOptions, rescoreDittoRun } from "./rescore.js";
export { type DittoRuleOptions, type DittoRuleset, dittoRuleset } from "./ruleset.js";
export {
  checkDittoQuorum,
  type DittoQuorumCheck,
  type DittoQuorumRow,
  type DittoScoreProof,
} from "./signed/quorum.js";
export { type DittoScore, dittoScoreMessage, verifyDittoScore } from "./signed/score-message.js";
export type { DittoToolAttempt } from "./tools/attempt.js";
export { type DittoToolVerdict, gradeDittoToolCase } from "./tools/grade.js";
export type { Needle } from "./tools/needle.js";
export { type DittoVerification, type VerifyDittoOptions, verifyDittoRun } from "./verify-run.js";
export { DITTO_SCOPES, type DittoScope } from "./versions.js";
