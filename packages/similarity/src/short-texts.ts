import { round6 } from "@tallyproof/core";
import { checkKind } from "@tallyproof/core/internal";
import stringSimilarity from "string-similarity";
import { type Failed, thinSide, type TooLittleEvidence } from "./comparison.js";

/** The longest text that letter pairs can judge. Longer ones all share most of their pairs. */
export const MAX_SHORT_TEXT_LENGTH = 1000;

const FEWEST_LETTERS = 12;

/** The result of {@link compareShortTexts}. */
export type TextComparison =
  | { readonly kind: "measured"; readonly score: number; readonly exactDuplicate: boolean }
  | TooLittleEvidence
  | Failed;

/**
 * Compares two prompts or descriptions by their letter pairs (Dice's coefficient), ignoring white
 * space and ASCII case. Not for code. A text over {@link MAX_SHORT_TEXT_LENGTH} fails with
 * `text-too-long`: fingerprint it as a file instead.
 */
export function compareShortTexts(a: string, b: string): TextComparison {
  if (
    Math.max(checkKind("a", a, "text").length, checkKind("b", b, "text").length) >
    MAX_SHORT_TEXT_LENGTH
  ) {
    return { kind: "failed", reason: "text-too-long" };
  }
  const [first, second] = [lettersOf(a), lettersOf(b)];
  const exactDuplicate = a === b && first !== "";
  const side = thinSide(first.length < FEWEST_LETTERS, second.length < FEWEST_LETTERS);
  if (side) return { kind: "too-little-evidence", side, exactDuplicate };
  const score = round6(stringSimilarity.compareTwoStrings(first, second));
  return { kind: "measured", score, exactDuplicate };
}

function lettersOf(text: string): string {
  return text.replace(/\s+/g, "").replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}
