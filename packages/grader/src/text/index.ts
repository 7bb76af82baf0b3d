export { type Mention, type Reading, readText, type Stance } from "./reading.js";
export type { Field, Span } from "./span.js";
