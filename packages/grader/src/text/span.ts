/** The part of a response that a text came from: the prose, or the bare value. */
export type ResponseField = "text" | "answer";

/** A stretch of a response: `response[field].slice(start, end)`, before any folding. */
export interface Span {
  readonly field: ResponseField;
  readonly start: number;
  readonly end: number;
}
