export type { English } from "./english.js";
export { englishV1 } from "./english-1.js";
export { type ReadOptions, readText } from "./reading.js";
export type {
  FindOptions,
  Mention,
  NumberMention,
  Reading,
  Stance,
  WordMention,
} from "./reading-types.js";
export type { ResponseField, Span } from "./span.js";
