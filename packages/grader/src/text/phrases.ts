import { Role } from "./lexicon.js";
import { cardinalOf } from "./numerals.js";
import { root } from "./stem.js";
import { Pause, plays, type Range, type Token, tokenAt, wordBefore } from "./token.js";
import { isIdeograph } from "./tokenize.js";
import { wordSet } from "./word-list.js";

/** The words of a value, ready to be looked for. */
export interface Phrase {
  readonly tokens: readonly Token[];
  /** Its words with nothing between them, so that spacing and hyphens do not matter. */
  readonly letters: string;
  /** The strongest pause that may come between two of its words. */
  readonly widest: number;
  /** Doers and crafts count too: "climber" for "climbing". */
  readonly loose: boolean;
}

/** A value is the same without these in front: "O'Malley" is "Dr. O'Malley". */
const OPTIONAL_OPENING = /* @__PURE__ */ wordSet(
  "the a an my your doctor mr mrs ms mx miss professor",
);
/** With one of these in front, a name is another name: New York is not York. */
const NAME_PREFIXES = /* @__PURE__ */ wordSet(
  "new north south east west northern southern little upper lower san santa port fort nova",
);
/** With one of these joined on, a word means its absence. */
const PRIVATIVES = /* @__PURE__ */ wordSet("non ex anti un free less");

export function phraseOf(all: readonly Token[], loose: boolean): Phrase {
  const opening = tokenAt(all, 0);
  const isOptional =
    OPTIONAL_OPENING.has(opening.word) && !(opening.word === "a" && opening.capital);
  const tokens = isOptional && tokenAt(all, 1).pause === Pause.space ? all.slice(1) : all;
  let letters = "";
  let widest: number = Pause.space;
  for (const token of tokens) {
    if (letters !== "") widest = Math.max(widest, token.pause);
    letters += token.word;
  }
  return { tokens, letters, widest, loose };
}

/** A name matches only as it is spelled. Any other word matches in every inflection. */
function isSameWord(wanted: Token, given: Token, loose: boolean): boolean {
  if (wanted.word === given.word) return true;
  if (wanted.digits !== given.digits) {
    const [digits, word] = wanted.digits ? [wanted, given] : [given, wanted];
    return String(cardinalOf(word.word)) === digits.word;
  }
  if ((wanted.capital && !loose) || plays(given, Role.filler)) return false;
  if (wanted.stem === given.stem) return true;
  return loose && given.stem[0] === wanted.stem[0] && root(wanted.stem) === root(given.stem);
}

function endWordByWord(tokens: readonly Token[], first: number, phrase: Phrase): number {
  const count = phrase.tokens.length;
  for (let offset = 0; offset < count; offset++) {
    const given = tokenAt(tokens, first + offset);
    if (offset > 0 && given.pause > phrase.widest) return -1;
    if (!isSameWord(tokenAt(phrase.tokens, offset), given, phrase.loose)) return -1;
  }
  // "I read your notes" does not name reading.
  const inflected = tokenAt(tokens, first).word !== tokenAt(phrase.tokens, 0).word;
  return inflected && wordBefore(tokens, first) === "i" ? -1 : first + count - 1;
}

/** Matches "QT 4471" to "QT4471", "bird watching" to "birdwatching" and "P o r t o" to "Porto". */
function endLetterByLetter(tokens: readonly Token[], first: number, phrase: Phrase): number {
  const { letters } = phrase;
  if (tokenAt(tokens, first).word.charCodeAt(0) !== letters.charCodeAt(0)) return -1;
  let matched = 0;
  let isAccident = true;
  for (let index = first; index < tokens.length; index++) {
    const token = tokenAt(tokens, index);
    if (index > first && token.pause > phrase.widest) break;
    if (!letters.startsWith(token.word, matched)) break;
    matched += token.word.length;
    // "An a" is not Ana, and 7.5 is not 75.
    isAccident &&= plays(token, Role.filler) || (token.digits && letters.length < 6);
    if (matched === letters.length) return isAccident ? -1 : index;
  }
  return -1;
}

/** Whether a neighbour that is joined on makes another word, code or address of the match. */
function extendsMatch(edge: Token, neighbour: Token, { gap, pause }: Token): boolean {
  if (pause > Pause.joint || plays(neighbour, Role.filler) || gap === "/" || gap === "'")
    return false;
  if (pause === Pause.none) return neighbour.word.length > 1 || !/[$€£¥₹]/.test(neighbour.word);
  if (gap === ".") return !neighbour.capital || edge.digits === neighbour.digits;
  if (gap !== "-") return true;
  return (
    neighbour.digits ||
    PRIVATIVES.has(neighbour.word) ||
    (neighbour.capital && (edge.capital || edge.digits))
  );
}

/** Whether a match is whole, and no part of a longer word, code or name. */
export function standsAlone(
  tokens: readonly Token[],
  { first, last }: Range,
  phrase: Pick<Phrase, "tokens">,
): boolean {
  const [start, end] = [tokenAt(tokens, first), tokenAt(tokens, last)];
  const [before, after] = [tokenAt(tokens, first - 1), tokenAt(tokens, last + 1)];
  if ([start, before, after].some(({ word }) => isIdeograph(word.charCodeAt(0)))) return true;
  if (extendsMatch(start, before, start) || extendsMatch(end, after, after)) return false;
  const wanted = tokenAt(phrase.tokens, 0);
  if (!wanted.capital) return true;
  if (start.pause === Pause.space && before.capital && NAME_PREFIXES.has(before.word)) return false;
  return phrase.tokens.length > 1 || !plays(wanted, Role.filler) || isUsedAsName(tokens, first);
}

/** Tells the month in "in May" from the verb in "It may be" and "May I ask". */
function isUsedAsName(tokens: readonly Token[], index: number): boolean {
  const { capital, pause } = tokenAt(tokens, index);
  if (capital && pause < Pause.sentence) return true;
  const followsSubject = pause <= Pause.space && plays(tokenAt(tokens, index - 1), Role.subject);
  const next = tokenAt(tokens, index + 1);
  if (next.pause > Pause.space || next.digits) return !followsSubject;
  const hasSurname = next.capital && next.word !== "i";
  return capital && (hasSurname || /^(?:is|was|s|has|and|or)$/.test(next.word));
}

/** Every place where the tokens spell the phrase, as whole words. */
export function findPhrase(tokens: readonly Token[], phrase: Phrase): Range[] {
  const found: Range[] = [];
  if (phrase.letters === "") return found;
  for (let first = 0; first < tokens.length; first++) {
    let last = endWordByWord(tokens, first, phrase);
    if (last < 0) last = endLetterByLetter(tokens, first, phrase);
    if (last < 0 || !standsAlone(tokens, { first, last }, phrase)) continue;
    found.push({ first, last });
    first = last;
  }
  return found;
}
