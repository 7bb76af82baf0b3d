import type { Field, Span } from "./span.js";

/** How a text stands towards something that it names. */
export type Stance = "asserted" | "negated" | "superseded" | "attributed" | "hedged" | "aside";

/** One place where a text names something. */
export interface Mention {
  readonly span: Span;
  readonly stance: Stance;
}

/** A text, read. */
export interface Reading {
  readonly field: Field;
  readonly text: string;
  /** Every place that names `value`, as whole words. */
  find(value: string): readonly Mention[];
}

/** Reads a text. */
export function readText(text: string, options: { readonly field?: Field } = {}): Reading {
  const { field = "text" } = options;
  const lower = (raw: string): string => raw.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const folded = lower(text);
  const find = (value: string): Mention[] => {
    const wanted = lower(value);
    const found: Mention[] = [];
    if (wanted === "") return found;
    for (let at = folded.indexOf(wanted); at >= 0; at = folded.indexOf(wanted, at + 1)) {
      const end = at + wanted.length;
      if (/[a-z0-9]/.test(folded.charAt(at - 1) + folded.charAt(end))) continue;
      found.push({ span: { field, start: at, end }, stance: "asserted" });
    }
    return found;
  };
  return { field, text, find };
}
