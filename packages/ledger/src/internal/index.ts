export { Auditor } from "../audit/audit-folder.js";
export type { AuditEnd } from "../audit/audit.js";
export { scoreJobs } from "../audit/check-records.js";
export { awaitsReveal } from "../audit/check-decisions.js";
export { SEALED } from "../audit/check-score.js";
export { type AuditProgress, startAudit } from "../audit/progress.js";
export {
  eitherOf,
  encodeAsset,
  loadAssets,
  publicObjectsOf,
  sealedAssets,
} from "../challenges/assets.js";
export { declareChallenge, findChallenge } from "../challenges/challenge-rules.js";
export { decodeEvidence, encodeEvidence } from "../challenges/evidence.js";
export { agreedConsensus, regrade, type ScoreUnderPolicy } from "../challenges/judge-evidence.js";
export { requireOwnersBurn } from "../decisions/burn.js";
export { overdueReassignment } from "../decisions/duties.js";
export { illegibility } from "../decisions/holds.js";
export { createOriginalityJudge, type OriginalityJudge } from "../decisions/originality.js";
export { isOverdue, recordOfBlock, sealRecord } from "../decisions/sealing.js";
export { isPutOff } from "../decisions/standing.js";
export { shortId } from "../errors.js";
export { collectBytes, isGzipped, tooLarge, unzipped } from "../folder/bytes.js";
export {
  CHECKPOINT_FILE,
  checkpointPath,
  hasEveryPart,
  type Reading,
  startAtCheckpoint,
  STATE_LAYOUT,
} from "../folder/checkpoint.js";
export { findScoreRecord } from "../folder/find-record.js";
export { StoredGraph } from "../folder/graph.js";
export { emptyReading, readOn } from "../folder/read-folder.js";
export { type Cursor, type LinePlace, readSegments } from "../folder/read-segments.js";
export { loadObject } from "../objects.js";
export { formatLine, formatRecord, type LogPosition, positionAfter } from "../records/log.js";
export {
  holdsSchema,
  keeperOf,
  onChainSchema,
  policySchema,
  scaleOf,
  subnetSchema,
} from "../records/policy.js";
export { amendmentSchema } from "../records/record-format.js";
export { continuationLine, segmentPath } from "../records/segment.js";
export { COMMITMENT_PREFIX } from "../records/signed.js";
export { checkPolicyFits } from "../state/apply-amendment.js";
export { admissibleScore } from "../state/apply-scoring.js";
export { canSetClockBack, commitmentHolds, needsNewerBlock } from "../state/apply-time.js";
export { findEvaluation } from "../state/evaluations.js";
export { applyRecord, nextTime, replayText } from "../state/replay.js";
export { checkRevealable, isRevealed } from "../state/reveals.js";
export { seatStatus } from "../state/seats.js";
