import type { Figure } from "../text/figures.js";
import { Role } from "../text/lexicon.js";
import { cardinalOf, numeralAt } from "../text/numerals.js";
import type { Passage } from "../text/passage.js";
import { standsAlone } from "../text/phrases.js";
import { usesWord } from "../text/question.js";
import { plays, type Range, type Token, tokenAt, wordBefore } from "../text/token.js";
import { wordSet } from "../text/word-list.js";

/** Small words that change what a phrase means: "under the bed" is not "on the bed". */
const TELLING = /* @__PURE__ */ wordSet(
  "not no never without under over before after up down first last",
);
const BELOW = /* @__PURE__ */ wordSet("under below beneath underneath");
/** How many other words may stand among the words of a gold answer. */
const SLACK = 12;
const SHORTEST_ROOT = 5;
/** A word of this many letters is known even with one of them wrong. */
const UNMISTAKABLE = 9;

/** The same word in any inflection, one made from it ("Zoroastrianism"), or the same number. */
function isAkin(wanted: Token, given: Token): boolean {
  if (wanted.stem === given.stem || (BELOW.has(wanted.word) && BELOW.has(given.word))) return true;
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

/** One letter more, less or other, after the first: "Wimpey" for "Wimpy". */
function isMisspelt({ word: wanted, digits }: Token, { word: given }: Token): boolean {
  const isNear = Math.abs(wanted.length - given.length) <= 1 && wanted[0] === given[0];
  if (digits || !isNear || Math.min(wanted.length, given.length) < SHORTEST_ROOT) return false;
  let at = 0;
  while (at < wanted.length && wanted[at] === given[at]) at++;
  const [rest, others] = [wanted.slice(at + 1), given.slice(at + 1)];
  return rest === others || rest === given.slice(at) || others === wanted.slice(at);
}

/** Where a text has all the words within `reach` of each other, in any order. */
function locateWords(
  { tokens, question }: Passage,
  wanted: readonly Token[],
  reach: number,
): Range[] {
  // What is left of "A Journey" or of "Take That" is an everyday word.
  if (wanted.every((token) => plays(token, Role.filler))) return [];
  const seen = wanted.map(() => ({ at: -Infinity, isExact: false }));
  const found: Range[] = [];
  tokens.forEach((token, last) => {
    let isWanted = false;
    for (const [index, word] of wanted.entries()) {
      const isExact = isAkin(word, token);
      if (!isExact && !isMisspelt(word, token)) continue;
      if (word.stem !== token.stem && usesWord(question, token.word)) continue;
      seen[index] = { at: last, isExact };
      isWanted = true;
    }
    if (!isWanted) return;
    const first = Math.min(...seen.map(({ at }) => at));
    // Iceland is one letter from Ireland, so another word must vouch for a short misspelt one.
    const misspelt = seen.filter(({ isExact }) => !isExact).length;
    const isVouchedFor = wanted.length > 1 || token.word.length >= UNMISTAKABLE;
    if (last - first >= reach || misspelt > (isVouchedFor ? 1 : 0)) return;
    // A score of 4-2 is not one of 2-4.
    const numbers = seen.filter((_, index) => wanted[index]?.digits).map(({ at }) => at);
    if (numbers.some((at, index) => at < (numbers[index - 1] ?? 0))) return;
    if (standsAlone(tokens, { first, last }, { tokens: wanted })) found.push({ first, last });
  });
  return found;
}

/** How far apart the words of a gold answer may be: a name keeps together, and a list need not. */
function reachOf({ tokens }: Passage): number {
  if (tokens.some(({ word }) => word === "and")) return Infinity;
  return tokens.length + (tokens.every(({ capital }) => capital) ? 1 : SLACK);
}

/** A question about a district leaves "judge" of "district judge", but a chief judge is not one. */
function isOfAnotherSort(
  { parsed: { tokens } }: Passage,
  gold: Passage,
  [only, second]: readonly Token[],
  { first }: Range,
): boolean {
  if (only === undefined || second !== undefined) return false;
  const own = tokenAt(gold.tokens, gold.tokens.indexOf(only) - 1);
  const given = tokenAt(tokens, first - 1);
  const isDescribed = wordBefore(tokens, first) !== "" && !plays(given, Role.filler);
  return isDescribed && !plays(own, Role.filler) && own.stem !== given.stem;
}

/**
 * Where a text has the telling words of a gold answer close together. Words that only describe may
 * be missing from the front, if two remain and nothing else stands in their place.
 */
export function locateParaphrase(passage: Passage, gold: Passage): Range[] {
  const wanted = keyWordsOf(passage, gold);
  const reach = reachOf(gold);
  const whole = locateWords(passage, wanted, reach).filter(
    (range) => !isOfAnotherSort(passage, gold, wanted, range),
  );
  const [described, head] = [wanted.slice(0, -2), wanted.slice(-2)];
  const isPlain = (token: Token): boolean =>
    !token.digits && !plays(token, Role.filler) && !numeralAt([token], 0);
  const isName = head.every(({ capital }) => capital);
  const mayDrop =
    described.length > 0 &&
    reach < Infinity &&
    described.every(isPlain) &&
    !described.at(-1)?.capital;
  if (whole.length > 0 || !mayDrop) return whole;
  return locateWords(passage, head, 3).filter(({ first }) => {
    const before = tokenAt(passage.tokens, first - 1);
    return (
      isName ||
      plays(before, Role.determiner | Role.preposition | Role.auxiliary) ||
      wordBefore(passage.tokens, first) === ""
    );
  });
}
