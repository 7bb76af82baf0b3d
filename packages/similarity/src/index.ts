export type { FileFormat, SourceFile, Transcript } from "@tallyproof/core";
export {
  ALGORITHM_VERSION,
  type AlgorithmOptions,
  NEWEST_ALGORITHM_VERSION,
} from "./algorithms.js";
export {
  type Background,
  backgroundFormat,
  type BackgroundSample,
  buildBackground,
} from "./background.js";
export {
  type Comparison,
  type Failed,
  type Measured,
  similarityOf,
  type TooLittleEvidence,
} from "./comparison.js";
export { decodedFiles } from "./decoded-files.js";
export * from "./deprecated.js";
export { createDetector, type Detector, type DetectorOptions } from "./detector.js";
export { type Fingerprint, fingerprintFormat } from "./fingerprint.js";
export { buildKit, type Kit, kitFormat, type KitSources } from "./kit.js";
export type { Legibility, OpaqueFile } from "./legibility.js";
export { firstComparison, type OriginalityInput, secondComparison } from "./originality/check.js";
export { type Comparer, type ComparerResult, fingerprintComparer } from "./originality/comparer.js";
export type {
  LoggedComparison,
  OriginalityDecision,
  SkippedComparison,
} from "./originality/decision.js";
export {
  metadataFromTranscript,
  type MetadataLikeness,
  type SubmissionMetadata,
  type ToolCallTrace,
} from "./originality/metadata.js";
export {
  DEFAULT_ORIGINALITY_RULES,
  type MetadataRules,
  type OriginalityOptions,
  type OriginalityRules,
  originalityRules,
  RESUBMISSION_ORIGINALITY_RULES,
} from "./originality/rules.js";
export type { OriginalityEntry } from "./originality/submission.js";
export type { PoolHit, PoolIndex, QueryOptions } from "./pool-index.js";
export type { LeftOutFile, LeftOutReason } from "./read-files.js";
export type { LineRange, MatchedRegion } from "./regions.js";
export { compareShortTexts, MAX_SHORT_TEXT_LENGTH, type TextComparison } from "./short-texts.js";
