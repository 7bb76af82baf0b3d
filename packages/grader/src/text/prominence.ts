import { Role } from "./lexicon.js";
import { usesWord } from "./question.js";
import { clauseOf, type Parsed } from "./reach.js";
import { isMarked, isNovel, Mark, plays, type Range, tokenAt } from "./token.js";

/** How squarely a text puts something forward as the answer. */
export const Prominence = {
  /** In a clause about something else: "You visited Porto last year". */
  incidental: 0,
  /** In a clause that shares words with the question. */
  onTopic: 1,
  /** In the very place that the question leaves open: "You live in Ghent with Marta". */
  inPlace: 2,
  /** Its clause says nothing else that is new: "Ghent." */
  alone: 3,
} as const;

/** How many words may stand between a value and the question's word that it completes. */
const NEAR = 4;

/** Whether only filler parts a range from a word of the question: "live in X", "X is my dentist". */
export function completesQuestion({ tokens, question }: Parsed, { first, last }: Range): boolean {
  const { clause } = tokenAt(tokens, first);
  for (let index = first - 1; index >= first - NEAR; index--) {
    const token = tokenAt(tokens, index);
    if (token.clause !== clause || isNovel(token)) break;
    if (token.word === "with" && !usesWord(question, "with")) break;
    if (isMarked(token, Mark.topical)) return true;
  }
  if (
    !plays(tokenAt(tokens, last + 1), Role.copula) &&
    !isMarked(tokenAt(tokens, last + 1), Mark.topical)
  ) {
    return false;
  }
  for (let index = last + 1; index <= last + NEAR; index++) {
    const token = tokenAt(tokens, index);
    if (token.clause !== clause || isNovel(token)) break;
    if (isMarked(token, Mark.topical)) return true;
  }
  return false;
}

/** Whether a range is all that its clause adds to the question. */
export function isAlone(text: Parsed, { first, last }: Range): boolean {
  const { clause } = tokenAt(text.tokens, first);
  let own = 0;
  for (let index = first; index <= last; index++) {
    const token = tokenAt(text.tokens, index);
    if (token.clause === clause && isNovel(token)) own++;
  }
  return clauseOf(text, first).novel === own;
}

export function prominenceOf(text: Parsed, range: Range): number {
  if (isAlone(text, range)) return Prominence.alone;
  if (completesQuestion(text, range)) return Prominence.inPlace;
  return clauseOf(text, range.first).topical > 0 ? Prominence.onTopic : Prominence.incidental;
}
