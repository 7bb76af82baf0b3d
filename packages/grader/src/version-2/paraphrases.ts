import type { Figure } from "../text/figures.js";
import { Role } from "../text/lexicon.js";
import { cardinalOf, numeralAt } from "../text/numerals.js";
import type { Passage } from "../text/passage.js";
import { standsAlone } from "../text/phrases.js";
import { usesWord } from "../text/question.js";
import { Pause, plays, type Range, type Token, tokenAt } from "../text/token.js";
import { wordSet } from "../text/word-list.js";

/** Small words that change what a phrase means: "under the bed" is not "on the bed". */
const TELLING = /* @__PURE__ */ wordSet(
  "not no never without under over before after up down first last",
);
/** How many other words may stand among the words of a gold answer. */
const SLACK = 6;
const SHORTEST_ROOT = 5;

/** The same word in any inflection, one made from it ("Zoroastrianism"), or the same number. */
function isAkin(wanted: Token, given: Token): boolean {
  if (wanted.stem === given.stem) return true;
  if (wanted.digits !== given.digits) {
    const [digits, word] = wanted.digits ? [wanted, given] : [given, wanted];
    return String(cardinalOf(word.word) ?? numeralAt([word], 0)?.value) === digits.word;
  }
  const [short, long] = wanted.stem.length < given.stem.length ? [wanted, given] : [given, wanted];
  if (wanted.digits || short.stem.length < SHORTEST_ROOT || !long.stem.startsWith(short.stem))
    return false;
  return /^(?:l|e|ism|ist|al|ic|ion|ation|ment|er|or|an|n|ian|ing|ed|li|ity|iti)$/.test(
    long.stem.slice(short.stem.length),
  );
}

/** The words of a gold answer that carry it: not the small ones, nor those that the question has. */
function keyWordsOf({ question }: Passage, { tokens }: Passage): Token[] {
  const content = tokens.filter(
    (token, at) =>
      (!plays(token, Role.filler) ||
        TELLING.has(token.word) ||
        (token.capital && at > 0 && token.word.length === 1)) &&
      !(token.gap === "" && /^(?:st|nd|rd|th)$/.test(token.word)),
  );
  return content.filter(
    (token) => token.digits || !question.tokens.some(({ stem }) => stem === token.stem),
  );
}

/** The figure that is all that a gold answer adds to its question: "We have met twice". */
export function figureIn(passage: Passage, gold: Passage): Figure | undefined {
  const [figure, another] = gold.figures;
  if (figure === undefined || another !== undefined || figure.type === "ordinal") return undefined;
  const own = gold.tokens.slice(figure.first, figure.last + 1);
  const isAll = keyWordsOf(passage, gold).every(
    (token) => own.includes(token) || token.word === "ago",
  );
  return isAll && usesWord(passage.question, "how") ? figure : undefined;
}

/** Where one sentence has all the telling words of a gold answer close together, in any order. */
export function locateParaphrase(passage: Passage, gold: Passage): Range[] {
  const wanted = keyWordsOf(passage, gold);
  // What is left of "A Journey" or of "Take That" is an everyday word.
  if (wanted.every((token) => plays(token, Role.filler))) return [];
  const { tokens } = passage;
  const seenAt = wanted.map(() => -Infinity);
  // The words of a name keep together.
  const slack = gold.tokens.every(({ capital }) => capital) ? 1 : SLACK;
  const found: Range[] = [];
  tokens.forEach((token, last) => {
    if (
      token.pause >= Pause.sentence &&
      tokenAt(tokens, last - 1).word.length > 1 &&
      !token.gap.includes("\n")
    )
      seenAt.fill(-Infinity);
    let isWanted = false;
    wanted.forEach((word, index) => {
      if (!isAkin(word, token)) return;
      seenAt[index] = last;
      isWanted = true;
    });
    if (!isWanted) return;
    const first = Math.min(...seenAt);
    if (last - first >= gold.tokens.length + slack) return;
    // A score of 4-2 is not one of 2-4.
    const numbers = seenAt.filter((_, index) => wanted[index]?.digits);
    if (numbers.some((at, index) => at < (numbers[index - 1] ?? 0))) return;
    if (standsAlone(tokens, { first, last }, { tokens: wanted })) found.push({ first, last });
  });
  return found;
}
