export { type ReadOptions, readText } from "./reading.js";
export type {
  FindOptions,
  Mention,
  NumberMention,
  Reading,
  Stance,
  WordMention,
} from "./reading-types.js";
export type { Field, Span } from "./span.js";
