import type { Figure } from "./figures.js";
import type { Passage } from "./passage.js";
import { type Phrase, phraseOf } from "./phrases.js";
import { type Token, tokenAt } from "./token.js";
import { wordSet } from "./word-list.js";

/** A value from a key, ready to be looked for: by its meaning if it is a figure, else by its words. */
export interface Target {
  readonly figure: Figure | undefined;
  /** The key says "about". */
  readonly approximate: boolean;
  readonly phrases: readonly Phrase[];
}

const ABOUT = /* @__PURE__ */ wordSet("about around roughly approximately nearly almost");

/** More bare digits than this are an account or a telephone number, and not a quantity. */
const LONGEST_NUMBER = 9;

function isCode(tokens: readonly Token[]): boolean {
  const { word, digits } = tokenAt(tokens, 0);
  if (!digits || !tokens.every((token) => token.digits)) return false;
  const spaced = tokenAt(tokens, 1).gap === " ";
  return (
    spaced ||
    word.length > LONGEST_NUMBER ||
    (word.length > 1 && word.startsWith("0") && tokens.length === 1)
  );
}

function wholeFigure({ tokens, figures }: Passage, first: number): Figure | undefined {
  const [figure] = figures;
  if (figure?.first !== first || figure.last !== tokens.length - 1) return undefined;
  return figure.type === "ordinal" || isCode(tokens) ? undefined : figure;
}

export function targetOf(passage: Passage, loose: boolean): Target {
  const { tokens, text: value } = passage;
  const approximate = ABOUT.has(tokenAt(tokens, 0).word);
  const figure = wholeFigure(passage, approximate ? 1 : 0);
  if (figure) return { figure, approximate: approximate || value.startsWith("~"), phrases: [] };
  const phrases = [phraseOf(tokens, loose)];
  // Zürich is also written Zuerich.
  if (/[äöü]/i.test(value))
    phrases.push(phraseOf(passage.readAlike(value.replace(/[äöü]/gi, "$&e")).tokens, loose));
  return { figure, approximate: false, phrases };
}
