export type { AuditEnd } from "../audit/audit.js";
export { Auditor } from "../audit/audit-folder.js";
export { scoreJobs } from "../audit/check-records.js";
export { type AuditProgress, startAudit } from "../audit/progress.js";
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
export { formatLine, type LogPosition, positionAfter } from "../records/log.js";
export { continuationLine, MAX_LINE_LENGTH, segmentPath } from "../records/segment.js";
export { requireOwnersBurn } from "../decisions/burn.js";
export { illegibility } from "../decisions/holds.js";
export { onChainSchema } from "../records/policy.js";
export { amendmentSchema } from "../records/record-format.js";
export { COMMITMENT_PREFIX } from "../records/signed.js";
export { commitmentHolds } from "../state/apply-time.js";
export { applyRecord, replayText } from "../state/replay.js";
export { SEALED } from "../audit/check-score.js";
export { eitherOf, encodeAsset, publicObjectsOf, sealedAssets } from "../challenges/assets.js";
export { checkRevealable, isRevealed } from "../state/reveals.js";
export { loadObject } from "../objects.js";
