import type { ResponseField, Span } from "./span.js";

/**
 * How a text stands towards something that it names. Only `asserted` gives it as the answer.
 *
 * - `negated`: denied, struck out or taken back. "Not Porto."
 * - `superseded`: true at another time than the question asks about. "You used to live in Porto."
 * - `hypothetical`: planned, wished or supposed. "You considered Porto."
 * - `attributed`: true of somebody else. "Your sister lives in Porto."
 * - `hedged`: one candidate of several. "Ghent or Porto."
 * - `aside`: asked, given as an example, or inside a reasoning block. "Did you mean Porto?"
 */
export type Stance =
  "asserted" | "negated" | "superseded" | "hypothetical" | "attributed" | "hedged" | "aside";

/** One place where a text names something. */
export interface Mention {
  readonly span: Span;
  readonly stance: Stance;
}

export interface WordMention extends Mention {
  /** In lower case and without accents. "Don't" is the two words "do" and "not". */
  readonly word: string;
}

export interface NumberMention extends Mention {
  readonly value: number;
  /** Such as `km`, `percent`, `week` or `euro`. */
  readonly unit?: string;
}

export interface FindOptions {
  /** Count doers and crafts too: "climber" for "climbing". Default false. */
  readonly loose?: boolean;
}

/** A text, read. Every method takes time in proportion to its length. */
export interface Reading {
  readonly field: ResponseField;
  readonly text: string;
  /**
   * Every place that names `value`, as whole words. Case, accents, markup, spacing and inflection
   * do not matter. A number, amount, duration, date or time is found by its meaning, so `1200` is
   * in "twelve hundred".
   */
  find(value: string, options?: FindOptions): readonly Mention[];
  words(): readonly WordMention[];
  /** Every quantity, in digits or in words. The digits of dates, times and codes are left out. */
  numbers(): readonly NumberMention[];
}
