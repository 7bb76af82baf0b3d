export { type Audit, auditLedger } from "./audit/audit.js";
export {
  auditLedgerFolder,
  type FolderAudit,
  type FolderAuditInputs,
} from "./audit/audit-folder.js";
export type { ChainFact } from "./audit/check-chain.js";
export {
  checkScore,
  type ScoreCheck,
  type ScoreJob,
  type ScoreSources,
} from "./audit/check-score.js";
export type { AuditInputs } from "./audit/inputs.js";
export type { AuditReport, Remark, Trusted } from "./audit/report.js";
export {
  type ChallengeRules,
  declareChallenge,
  findChallenge,
  RULES_NOT_AT_HAND,
  type RulesAtHand,
  type RunSpec,
} from "./challenges/challenge-rules.js";
export {
  decodeEvidence,
  encodeEvidence,
  type PrivateEvidence,
  privateEvidenceFormat,
} from "./challenges/evidence.js";
export {
  type HarnessExtensions,
  type HarnessRules,
  harnessRules,
  type HarnessRun,
} from "./challenges/harness.js";
export { agreedConsensus, regrade, type ScoreUnderPolicy } from "./challenges/judge-evidence.js";
export {
  type PatchEvidence,
  type PatchRules,
  patchRules,
  patchRulesV2,
  type PoolTask,
} from "./challenges/patch.js";
export { correctedWeight, type Correction } from "./decisions/corrections.js";
export { type Duty, type DutyClaim, openDuties, overdueReassignment } from "./decisions/duties.js";
export { nextStep, type Step } from "./decisions/next-step.js";
export { createOriginalityJudge, type OriginalityJudge } from "./decisions/originality.js";
export { isOverdue, recordOfBlock, sealRecord } from "./decisions/sealing.js";
export { type LedgerWeights, weighLedger, type WeighOptions } from "./decisions/weights.js";
export { LedgerError, shortId } from "./errors.js";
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
export { formatRecord, type LedgerHead, type LedgerLog, readLog } from "./records/log.js";
export {
  type ChallengeDeclaration,
  type Holds,
  holdsSchema,
  keeperOf,
  type OnChainPolicy,
  type Policy,
  policySchema,
  scaleOf,
  type Stage,
  type Subnet,
  subnetSchema,
} from "./records/policy.js";
export {
  type Amendment,
  amendmentMessage,
  type BuildOutcome,
  type Consensus,
  type Finding,
  type HoldCause,
  type LedgerRecord,
  type RecordBodies,
  type RecordBody,
  type RecordLink,
  type Regrading,
  type StageRef,
} from "./records/record.js";
export { ledgerRecordFormat } from "./records/record-format.js";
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
export { admissibleScore, type ScorePlace } from "./state/apply-scoring.js";
export { canSetClockBack, needsNewerBlock } from "./state/apply-time.js";
export { appendRecord, nextTime, readLedger, type ReplayOptions } from "./state/replay.js";
export type { SeatStatus } from "./state/seats.js";
export {
  emptyLedger,
  type Evaluation,
  type Hold,
  type LedgerState,
  latestPolicy,
  type Miner,
  openRound,
  type RecordedPolicy,
  type RecordedScore,
  type Regime,
  type Round,
  type Seal,
  type Seat,
  type Submission,
} from "./state/state.js";
export {
  type LedgerSummary,
  type RunSummary,
  type SubmissionSummary,
  summariseLedger,
} from "./summary.js";
export { assetFormat, loadAssets, type StoredAsset } from "./challenges/assets.js";
export type { Assets } from "./challenges/challenge-rules.js";
export type { SealedAssetReport } from "./audit/report.js";
export type { PinnedAsset } from "./records/policy.js";
export { type Unrevealed, unrevealedAssets } from "./state/reveals.js";
