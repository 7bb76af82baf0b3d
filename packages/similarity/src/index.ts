export { ALGORITHM_VERSION, NEWEST_ALGORITHM_VERSION } from "./algorithms.js";
export type { AlgorithmOptions } from "./algorithms.js";
export { backgroundFormat, buildBackground } from "./background.js";
export type { Background, BackgroundSample } from "./background.js";
export { similarityOf } from "./comparison.js";
export type { Comparison, Failed, Measured, TooLittleEvidence } from "./comparison.js";
export { decodedFiles } from "./decoded-files.js";
export { createDetector } from "./detector.js";
export type { Detector, DetectorOptions } from "./detector.js";
export { fingerprintFormat } from "./fingerprint.js";
export type { Fingerprint } from "./fingerprint.js";
export { buildKit, kitFormat } from "./kit.js";
export type { Kit, KitSources } from "./kit.js";
export type { Legibility, OpaqueFile } from "./legibility.js";
export { firstComparison, secondComparison } from "./originality/check.js";
export type { OriginalityInput } from "./originality/check.js";
export { fingerprintComparer } from "./originality/comparer.js";
export type { Comparer, ComparerResult } from "./originality/comparer.js";
export type {
  LoggedComparison,
  OriginalityDecision,
  SkippedComparison,
} from "./originality/decision.js";
export { metadataFromTranscript } from "./originality/metadata.js";
export type {
  MetadataLikeness,
  SubmissionMetadata,
  ToolCallTrace,
} from "./originality/metadata.js";
export {
  DEFAULT_ORIGINALITY_RULES,
  originalityRules,
  originalityRulesSchema,
  RESUBMISSION_ORIGINALITY_RULES,
} from "./originality/rules.js";
export type { MetadataRules, OriginalityOptions, OriginalityRules } from "./originality/rules.js";
export type { Submission } from "./originality/submission.js";
export type { PoolHit, PoolIndex, QueryOptions } from "./pool-index.js";
export type { LeftOutFile, LeftOutReason } from "./read-files.js";
export type { LineRange, MatchedRegion } from "./regions.js";
export { compareShortTexts, MAX_SHORT_TEXT_LENGTH } from "./short-texts.js";
export type { TextComparison } from "./short-texts.js";
