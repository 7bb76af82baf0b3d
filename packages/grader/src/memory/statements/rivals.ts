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
  tokenAt,
  wordBefore,
} from "../../text/token.js";
import { locateOthers } from "../evidence.js";
import { COURTESY } from "./declining-cues.js";

/** The right value, where a text asserts it. */
export interface Answered {
  readonly passage: Passage;
  readonly range: Range;
  /** The tokens of all its mentions. */
  readonly covered: Uint8Array;
  /** The key writes it with a capital. */
  readonly isName: boolean;
}

/** This many content words in a row beside a value are a list without its commas. */
const WORD_SALAD = 4;
/** Three bare things are a list, unless they run from a name like an address, as four do not. */
const ROW = 3;

function isCurrent({ tokens }: Passage, { first }: Range): boolean {
  return isMarked(tokenAt(tokens, first), Mark.current);
}

/** Whether the token at `index` is something new that the text stands by. */
function isOther({ passage, covered }: Answered, index: number): boolean {
  const isNew = covered[index] === 0 && isNovel(tokenAt(passage.tokens, index));
  return isNew && passage.scopeAt(index) === "asserted";
}

/** Whether another value from the haystack is put forward as squarely as the right one. */
export function hasKnownRival({ passage, range: answer }: Answered, key: AnswerKey): boolean {
  const text = passage.parsed;
  const competes = (rival: Range): boolean => {
    if (passage.scopeAt(rival.first) !== "asserted") return false;
    const [earlier, later] = text.question.time === "present" ? [rival, answer] : [answer, rival];
    if (isCurrent(passage, later) && !isCurrent(passage, earlier)) return false;
    if (rival.first === answer.last + 1 || rival.last === answer.first - 1) return true;
    const isLandmark = /^(?:after|before)$/.test(wordBefore(text.tokens, rival.first));
    if (isLandmark && rival.first > answer.last) return false;
    return prominenceOf(text, rival) >= Math.min(prominenceOf(text, answer), Prominence.inPlace);
  };
  return locateOthers(passage, key, key.knownValues).some(({ ranges }) => ranges.some(competes));
}

function countRun(continues: (step: number) => boolean): number {
  let length = 0;
  while (length < WORD_SALAD && continues(length + 1)) length++;
  return length;
}

function isInWordSalad(answered: Answered): boolean {
  const { passage, range } = answered;
  if (clauseOf(passage.parsed, range.first).roles !== 0) return false;
  const joins = (index: number, gapAt: number): boolean =>
    tokenAt(passage.tokens, gapAt).pause === Pause.space && isOther(answered, index);
  const after = countRun((step) => joins(range.last + step, range.last + step));
  const before = countRun((step) => joins(range.first - step, range.first - step + 1));
  return before + after >= WORD_SALAD;
}

/** "Ghent. Oslo.", or one to a line: two bare things of one shape, and nothing else. */
function isOneOfBarePair(answered: Answered): boolean {
  const { passage, range } = answered;
  const { tokens, clauses } = passage.parsed;
  const [left, right] = [clauseAt(clauses, 0), clauseAt(clauses, 1)];
  if (clauses.length !== 2 || right.link !== "start" || passage.text.includes("!")) return false;
  const other = range.first < right.first ? right : left;
  const isAlike = 2 * right.first === tokens.length && (left.roles | right.roles) === 0;
  const isRemark = COURTESY.has(tokenAt(tokens, other.first).word);
  return isAlike && !isRemark && isAlone(passage.parsed, range) && isOther(answered, other.last);
}

/** Whether the value stands in a row of like things: "Spanish, Portuguese and Italian". */
export function isInRow(answered: Answered): boolean {
  const { passage, range } = answered;
  const { tokens, clauses } = passage.parsed;
  if (isInWordSalad(answered) || isOneOfBarePair(answered)) return true;
  const isItem = (index: number): boolean => {
    const { fragment, novel, roles, link, last } = clauseAt(clauses, index);
    const isBare = fragment && novel <= 3 && (roles & Role.preposition) === 0 && link !== "dash";
    return isBare && isOther(answered, last);
  };
  const endsInName = (index: number): boolean => {
    const { last } = clauseAt(clauses, index);
    return tokenAt(tokens, last).capital && isOther(answered, last);
  };
  const [start, end] = [tokenAt(tokens, range.first).clause, tokenAt(tokens, range.last).clause];
  const own = clauseAt(clauses, start);
  const isMember = own.fragment && own.link !== "dash" && isAlone(passage.parsed, range);
  const before = isMember ? countRun((step) => isItem(start - step)) : 0;
  const endsClause = range.last === clauseAt(clauses, end).last;
  const after = endsClause ? countRun((step) => isItem(end + step)) : 0;
  if (!tokenAt(tokens, range.first).capital) return before + after + 1 >= ROW;

  // Two names are enough: "Ghent and Porto".
  if (isMember && own.link === "and" && endsInName(start - 1)) return true;
  if (after > 0 && clauseAt(clauses, end + after).link === "and" && endsInName(end + after)) {
    return true;
  }
  const isAddress = before === 0 && clauseAt(clauses, end + 1).link === "comma";
  return before + after + 1 >= (isAddress ? ROW + 1 : ROW);
}

function frameOf({ tokens }: Passage, index: number): string {
  return `${tokenAt(tokens, index - 2).word} ${tokenAt(tokens, index - 1).word}`;
}

/** "You live in Ghent. You live in Oslo." */
function repeatsFrame({ passage, range }: Answered, index: number): boolean {
  const [own, clause] = [clauseOf(passage.parsed, range.first), clauseOf(passage.parsed, index)];
  if (clause === own || clause.link !== "start" || clause.novel > 1) return false;
  if (clause.topical !== own.topical || range.first - own.first < 2) return false;
  return !isCurrent(passage, range) && frameOf(passage, index) === frameOf(passage, range.first);
}

/** The word with which a clause answers directly: "it" is, "yours" is, her "name" is. */
function directOpening({ tokens }: Passage, clause: Clause): string | undefined {
  const head = headOf(tokens, clause);
  for (let index = head; index < Math.min(clause.last, head + 4); index++) {
    const { word } = tokenAt(tokens, index);
    const isSubject =
      /^(?:it|yours|name)$/.test(word) && plays(tokenAt(tokens, index + 1), Role.auxiliary);
    if (isSubject) return word;
    if (word === "called" || word === "named") return "name";
  }
  return undefined;
}

/** Whether the word at `index` fills the question's blank better than the right value does. */
function displaces({ passage, range, isName }: Answered, index: number): boolean {
  const text = passage.parsed;
  const { tokens } = text;
  const [own, clause] = [clauseOf(text, range.first), clauseOf(text, index)];
  // The key is the name Best, and the text has "my best guess is Carter".
  if (isName && !tokenAt(tokens, range.first).capital) return true;
  if (clause === own || (!isName && clause.novel > 2)) return false;

  const contrasts =
    clause.link === "contrast" ||
    own.link === "contrast" ||
    tokenAt(tokens, clause.first).pause === Pause.semicolon;
  const opening = clause.novel <= 2 ? directOpening(passage, clause) : undefined;
  if (opening === "yours" || (opening === "name" && isName && own.topical === 0)) return true;
  const isCleft = /^(?:that|who)$/.test(tokenAt(tokens, index + 1).word);
  const namesIt =
    isName && index === clause.last && /^(?:is|been)$/.test(wordBefore(tokens, index));
  if (opening === "it" && (namesIt || (contrasts && (isName || isCleft)))) return true;

  // "You applied to Uppsala, but ended up at Aarhus."
  const isOutcome = clause.link === "contrast" && isCurrent(passage, { first: index, last: index });
  const followsAlike = plays(tokenAt(tokens, index - 1), Role.preposition) && own.topical === 0;
  if (isName && isOutcome && followsAlike && text.question.time !== "former") return true;

  const hasArticle = (at: number): boolean => /^an?$/.test(wordBefore(tokens, at));
  const isPredicate = (at: number): boolean => plays(tokenAt(tokens, at - 1), Role.copula);
  const isParallel = [hasArticle, isPredicate].some((test) => test(index) && test(range.first));
  // "Your bike is black, with an orange bell" gives the colour of something else.
  const describesOther = tokenAt(tokens, own.first).word === "with" && range.last < own.last;
  const isLike = isName || contrasts || isParallel || (describesOther && isPredicate(index));
  const isOnTopic = clause.topical > own.topical;
  return isLike && isOnTopic && completesQuestion(text, { first: index, last: index });
}

/** Whether the right value is so plainly the answer that no other word can displace it. */
function standsAsAnswer({ passage, range, isName }: Answered): boolean {
  const text = passage.parsed;
  const own = clauseOf(text, range.first);
  if (own.past && text.question.time === "present") return false;
  const isPlainWord = isName && !tokenAt(text.tokens, range.first).capital;
  if (!isPlainWord) return prominenceOf(text, range) >= Prominence.inPlace;
  return completesQuestion(text, range) || (range.first === own.first && isAlone(text, range));
}

/** Something else that the text gives as its answer, while it only talks about the right value. */
export function displacingRival(
  answered: Answered,
  counts: (rival: Range) => boolean = () => true,
): Range | undefined {
  const { passage, isName } = answered;
  const { tokens } = passage;
  const isSecure = standsAsAnswer(answered);
  const couldBeName = (index: number): boolean => {
    const { capital, pause } = tokenAt(tokens, index);
    return capital && (pause < Pause.sentence || plays(tokenAt(tokens, index + 1), Role.copula));
  };
  const first = tokens.findIndex(
    ({ digits }, index) =>
      !digits &&
      (!isName || couldBeName(index)) &&
      isOther(answered, index) &&
      (repeatsFrame(answered, index) || (!isSecure && displaces(answered, index))) &&
      counts({ first: index, last: index }),
  );
  return first < 0 ? undefined : { first, last: first };
}
