// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import type * as current from "./index.js";
import * as internal from "./internal/index.js";

/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const admissibleScore = internal.admissibleScore;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const agreedConsensus = internal.agreedConsensus;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const createOriginalityJudge = internal.createOriginalityJudge;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const declareChallenge = internal.declareChallenge;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const decodeEvidence = internal.decodeEvidence;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const encodeEvidence = internal.encodeEvidence;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const findChallenge = internal.findChallenge;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const formatRecord = internal.formatRecord;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const nextTime = internal.nextTime;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export type OriginalityJudge = internal.OriginalityJudge;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const overdueReassignment = internal.overdueReassignment;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const policySchema = internal.policySchema;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const regrade = internal.regrade;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const scaleOf = internal.scaleOf;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export type ScoreUnderPolicy = internal.ScoreUnderPolicy;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const shortId = internal.shortId;
/** @deprecated Import it from `@tallyproof/ledger/internal`. */
export const subnetSchema = internal.subnetSchema;
/** @deprecated It is now `RecordedEvaluation`. */
export type Evaluation = current.RecordedEvaluation;
/** @deprecated It is now `OriginalityFinding`. */
export type Finding = current.OriginalityFinding;
/** @deprecated It is now `PolicyStage`. */
export type Stage = current.PolicyStage;
/** @deprecated It is now `RecordedSubmission`. */
export type Submission = current.RecordedSubmission;
