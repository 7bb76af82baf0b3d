/**
 * Any opener of a theme fits any of its things, and any of its replies answers any opener. None
 * names a value that a question could have for its answer, or states a lasting fact.
 */
export interface Theme {
  readonly topic: string;
  readonly things: readonly string[];
  readonly openers: readonly string[];
  readonly replies: readonly string[];
}
