export type { AnswerItem, AnswerKey } from "./answer-key.js";
export type { ArgumentMatcher } from "./argument-matcher.js";
export type { CaseSelection } from "./case-selection.js";
export {
  type ConversationPair,
  type Dataset,
  datasetFormat,
  type ExpectedCall,
  type MemoryCase,
  RUN_SIZES,
  type RunSize,
  type SeedBatch,
  type Subject,
  type ToolCase,
  type ToolDefinition,
  type ToolFixture,
} from "./dataset.js";
export * from "./deprecated.js";
export { InfrastructureError, InputError, TallyproofError } from "./errors.js";
export type { Fault } from "./fault.js";
export { defineFormat, fields, type FileFormat } from "./format.js";
export { hashJson, sha256 } from "./hash.js";
export {
  canonicalJson,
  type Json,
  type JsonObject,
  type JsonSink,
  MAX_JSON_DEPTH,
} from "./json.js";
export { exp, log, log1p, pow, round6 } from "./maths.js";
export type { ModelUsage } from "./model-usage.js";
export { MAX_INPUT_BYTES, parseJson, parseJsonLines, validate } from "./parse.js";
export type { ProblemOutcome } from "./problem-outcome.js";
export { type Random, randomStream } from "./random.js";
export {
  decodeAddress,
  encodeAddress,
  isAddress,
  type SignatureForm,
  type SignedMessage,
  verifySignature,
} from "./signatures.js";
export type { SourceFile } from "./source-file.js";
export { mean, median, standardError, sum } from "./statistics.js";
export { type DecodeOptions, decodeText, encodeText } from "./text.js";
export { formatTime, parseTime } from "./time.js";
export {
  type CaseRecord,
  type HarnessResponse,
  type ToolCall,
  type Transcript,
  transcriptFormat,
} from "./transcript.js";
