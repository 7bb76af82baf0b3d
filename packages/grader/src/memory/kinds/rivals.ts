import type { AnswerKey } from "@tallyproof/core";
import { type Clause, clauseAt, headOf } from "../../text/clauses.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { completesQuestion, isAlone, Prominence, prominenceOf } from "../../text/prominence.js";
import { clauseOf } from "../../text/reach.js";
import {
  isMarked,
  isNovel,
  Mark,
  Pause,
  plays,
  type Range,
  someIn,
  tokenAt,
  wordBefore,
} from "../../text/token.js";
import { locateOthers } from "../evidence.js";

/** This many content words in a row beside a value are a list without its commas. */
const WORD_SALAD = 4;
/** "Ghent, East Flanders, Belgium" is one place. A fourth part makes it a list. */
const LONGEST_ADDRESS = 3;

/** Another value from the haystack, put forward as squarely as the right one. */
export function knownRival(passage: Passage, key: AnswerKey, answer: Range): Range | undefined {
  const text = passage.parsed;
  const own = prominenceOf(text, answer);
  const isCurrent = (range: Range): boolean =>
    isMarked(tokenAt(text.tokens, range.first), Mark.current);
  const competes = (range: Range): boolean =>
    passage.scopeAt(range.first) === "asserted" &&
    (isCurrent(range) || !isCurrent(answer)) &&
    !(
      /^(?:after|before)$/.test(wordBefore(text.tokens, range.first)) && range.first > answer.last
    ) &&
    (prominenceOf(text, range) >= Math.min(own, Prominence.inPlace) ||
      range.first === answer.last + 1 ||
      range.last === answer.first - 1);
  for (const { ranges } of locateOthers(passage, key, key.knownValues)) {
    const rival = ranges.find(competes);
    if (rival) return rival;
  }
  return undefined;
}

/** A clause that is nothing but a short noun phrase which the text stands by. */
function isBareItem(passage: Passage, clause: Clause, covered: Uint8Array): boolean {
  const { tokens } = passage;
  if (!clause.fragment || clause.novel === 0 || clause.novel > 3 || covered[clause.last] === 1)
    return false;
  if ((clause.roles & Role.preposition) !== 0 || clause.link === "dash") return false;
  return isNovel(tokenAt(tokens, clause.last)) && passage.scopeAt(clause.last) === "asserted";
}

function countRun(count: (step: number) => boolean): number {
  let length = 0;
  while (length < WORD_SALAD && count(length + 1)) length++;
  return length;
}

/** Whether a value stands in a row of like things: "Spanish, Portuguese and Italian". */
export function isInRow(passage: Passage, answer: Range, covered: Uint8Array): boolean {
  const text = passage.parsed;
  const { tokens, clauses } = text;
  const runsOn = (index: number, gapAt: number): boolean =>
    isNovel(tokenAt(tokens, index)) &&
    covered[index] !== 1 &&
    tokenAt(tokens, gapAt).pause === Pause.space;
  const wordsAfter = countRun((step) => runsOn(answer.last + step, answer.last + step));
  const wordsBefore = countRun((step) => runsOn(answer.first - step, answer.first - step + 1));
  const own = clauseOf(text, answer.first);
  if (wordsAfter + wordsBefore >= WORD_SALAD && own.roles === 0) return true;

  const [start, end] = [tokenAt(tokens, answer.first).clause, tokenAt(tokens, answer.last).clause];
  const isItem = (index: number): boolean => isBareItem(passage, clauseAt(clauses, index), covered);
  const after =
    answer.last === clauseAt(clauses, end).last ? countRun((step) => isItem(end + step)) : 0;
  const isMember = own.fragment && isAlone(text, answer) && own.link !== "dash";
  const endsInName = (index: number): boolean => {
    const { last } = clauseAt(clauses, index);
    const token = tokenAt(tokens, last);
    return (
      isNovel(token) && token.capital && covered[last] !== 1 && passage.scopeAt(last) === "asserted"
    );
  };
  const before = isMember ? countRun((step) => isItem(start - step)) : 0;
  const isName = tokenAt(tokens, answer.first).capital;
  if (isName && isMember && own.link === "and" && endsInName(start - 1)) return true;
  if (
    isName &&
    after > 0 &&
    clauseAt(clauses, end + after).link === "and" &&
    endsInName(end + after)
  )
    return true;
  const isAddress = isName && before === 0 && clauseAt(clauses, end + 1).link === "comma";
  return before + after + 1 >= (isAddress ? LONGEST_ADDRESS + 1 : LONGEST_ADDRESS);
}

/** Whether a clause opens like "it is" or "now it is", and so answers the question directly. */
function saysItIs({ tokens }: Passage, clause: Clause): boolean {
  const head = headOf(tokens, clause);
  const opening = { first: head, last: Math.min(clause.last - 1, head + 2) };
  return someIn(
    tokens,
    opening,
    ({ word }, index) =>
      word === "yours" || (word === "it" && plays(tokenAt(tokens, index + 1), Role.copula)),
  );
}

/** Something else that fills the question's blank, while the right value is only talked about. */
export function displacingRival(
  passage: Passage,
  answer: Range,
  covered: Uint8Array,
  isName: boolean,
): Range | undefined {
  const text = passage.parsed;
  const { tokens, clauses } = text;
  const own = clauseOf(text, answer.first);
  const writtenAsName = tokenAt(tokens, answer.first).capital;
  const prominence = isName && !writtenAsName ? Prominence.incidental : prominenceOf(text, answer);
  const ownFrame = [1, 2].map((back) => tokenAt(tokens, answer.first - back).word).join(" ");
  for (let index = 0; index < tokens.length; index++) {
    const token = tokenAt(tokens, index);
    if (!isNovel(token) || covered[index] === 1 || token.digits) continue;
    if (
      isName &&
      (!token.capital ||
        (token.pause >= Pause.sentence && !plays(tokenAt(tokens, index + 1), Role.copula)))
    )
      continue;
    const clause = clauseAt(clauses, token.clause);
    if ((clause === own && writtenAsName === isName) || passage.scopeAt(index) !== "asserted")
      continue;
    const range = { first: index, last: index };
    const repeatsFrame =
      own.topical > 0 &&
      clause.topical === own.topical &&
      clause.novel === 1 &&
      clause.link === "start" &&
      answer.first - own.first >= 2 &&
      ownFrame === [1, 2].map((back) => tokenAt(tokens, index - back).word).join(" ");
    if (repeatsFrame && !isMarked(tokenAt(tokens, answer.first), Mark.current)) return range;
    if (prominence >= Prominence.inPlace) continue;
    const contrasts =
      clause.link === "contrast" ||
      own.link === "contrast" ||
      tokenAt(tokens, clause.first).pause === Pause.semicolon;
    if (!isName && (!contrasts || clause.novel > 2)) continue;
    const fills =
      (clause === own || clause.topical > own.topical) && completesQuestion(text, range);
    if (fills || (isName && contrasts && clause.novel <= 2 && saysItIs(passage, clause)))
      return range;
  }
  return undefined;
}
