export type { Report, Ruleset } from "@tallyproof/composite";
export type {
  Dataset,
  FileFormat,
  Json,
  JsonObject,
  ProblemOutcome,
  SourceFile,
  Transcript,
} from "@tallyproof/core";
export type { Ingredients } from "@tallyproof/dataset-generator";
export type {
  CrownChallenge,
  Entry,
  IncentiveConfig,
  Mechanism,
  PayloadResult,
  SetWeightsPayload,
  WeighContext,
  Weighing,
} from "@tallyproof/incentive";
export type { Legibility, OriginalityRules, ToolCallTrace } from "@tallyproof/similarity";
export {
  auditLedgerFolder,
  type FolderAudit,
  type FolderAuditInputs,
} from "./audit/audit-folder.js";
export { type Audit, auditLedger } from "./audit/audit.js";
export type { ChainFact } from "./audit/check-chain.js";
export {
  checkScore,
  type ScoreCheck,
  type ScoreJob,
  type ScoreSources,
} from "./audit/check-score.js";
export type { AuditInputs, AuditMeans } from "./audit/inputs.js";
export type { AuditReport, Remark, SealedAssetReport, Trusted } from "./audit/report.js";
export { assetFormat, type StoredAsset } from "./challenges/assets.js";
export {
  type Assets,
  type ChallengeRules,
  RULES_NOT_AT_HAND,
  type RulesAtHand,
  type RunSpec,
} from "./challenges/challenge-rules.js";
export { type PrivateEvidence, privateEvidenceFormat } from "./challenges/evidence.js";
export {
  type HarnessExtensions,
  harnessRules,
  type HarnessRules,
  type HarnessRun,
} from "./challenges/harness.js";
export {
  type PatchEvidence,
  patchRules,
  type PatchRules,
  patchRulesV2,
  type PoolTask,
} from "./challenges/patch.js";
export { correctedWeight, type Correction } from "./decisions/corrections.js";
export { type Duty, type DutyClaim, openDuties } from "./decisions/duties.js";
export { nextStep, type Step } from "./decisions/next-step.js";
export { type LedgerWeights, weighLedger, type WeighOptions } from "./decisions/weights.js";
export * from "./deprecated.js";
export { LedgerError } from "./errors.js";
export type { Fate } from "./fates.js";
export type { Chunks } from "./folder/bytes.js";
export { type Checkpoint, checkpointFormat } from "./folder/checkpoint.js";
export {
  type FolderState,
  readLedgerFolder,
  readSubnet,
  type StartOptions,
} from "./folder/read-folder.js";
export type { LedgerFolder } from "./folder/read-segments.js";
export { objectPath, type ObjectReader } from "./objects.js";
export { type Bundle, type BundledScore, bundleFormat, bundleOf } from "./records/bundle.js";
export {
  type Block,
  type ChainFile,
  chainFormat,
  type ChainSnapshot,
  type Neuron,
  snapshotOf,
} from "./records/chain.js";
export { type LedgerHead, type LedgerLog, readLog } from "./records/log.js";
export type {
  ChallengeDeclaration,
  Holds,
  OnChainPolicy,
  PinnedAsset,
  Policy,
  PolicyStage,
  Subnet,
} from "./records/policy.js";
export { ledgerRecordFormat } from "./records/record-format.js";
export {
  type Amendment,
  amendmentMessage,
  type BuildOutcome,
  type Consensus,
  type HoldCause,
  type LedgerRecord,
  type OriginalityFinding,
  type RecordBodies,
  type RecordBody,
  type RecordLink,
  type Regrading,
  type StageRef,
} from "./records/record.js";
export { LEDGER_FILE } from "./records/segment.js";
export {
  commitmentText,
  type RunResult,
  type ScoreClaim,
  scoreId,
  scoreMessage,
  type SignedScore,
  type SubmissionClaim,
  submissionId,
  submissionMessage,
  type Ticket,
  ticketFormat,
} from "./records/signed.js";
export type { ScorePlace } from "./state/apply-scoring.js";
export { appendRecord, readLedger, type ReplayOptions } from "./state/replay.js";
export { type Unrevealed, unrevealedAssets } from "./state/reveals.js";
export type { SeatStatus } from "./state/seats.js";
export {
  emptyLedger,
  type Hold,
  latestPolicy,
  type LedgerState,
  type Miner,
  openRound,
  type RecordedEvaluation,
  type RecordedPolicy,
  type RecordedScore,
  type RecordedSubmission,
  type Regime,
  type Round,
  type Seal,
  type Seat,
} from "./state/state.js";
export {
  type LedgerSummary,
  type RunSummary,
  type SubmissionSummary,
  summariseLedger,
  type SummaryOptions,
} from "./summary.js";
