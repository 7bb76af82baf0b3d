import type { AnswerKey } from "@tallyproof/core";
import { type Clause, clauseAt, headOf } from "../../text/clauses.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import {
  isNovel,
  Pause,
  plays,
  type Range,
  someIn,
  type Token,
  tokenAt,
} from "../../text/token.js";
import { wordSet } from "../../text/word-list.js";
import { coverage, isCovered, locateOthers } from "../evidence.js";
import type { Member } from "./members.js";

/** Words that open or close a list and add nothing to it. */
const CLOSINGS = /* @__PURE__ */ wordSet(`
  order total respectively etc enjoy cheers lastly afterwards recently second third fourth impressive
  yum nice great lovely wow delicious items things`);
/** A bullet, a list number or a table's border at the very start of a line. */
const LINE_ITEM = /(?:^|\n)(?:[-*+•] |\|)[ *_`]*$/;

function startsLineItem({ tokens }: Passage, clause: Clause): boolean {
  const { gap, pause } = tokenAt(tokens, clause.first);
  return pause === Pause.line && LINE_ITEM.test(gap);
}

/** The first word of each bullet or table row that holds no right item, if others hold some. */
function extraLines(passage: Passage, holdsItem: readonly boolean[]): number[] {
  const { tokens, clauses } = passage.parsed;
  const lines: { readonly start: Clause; holdsItem: boolean; isHeader: boolean }[] = [];
  clauses.forEach((clause, index) => {
    const { pause, gap } = tokenAt(tokens, clause.first);
    const above = lines.at(-1);
    if (above && gap.includes("--")) above.isHeader = gap.includes("|");
    if (pause === Pause.line) lines.push({ start: clause, holdsItem: false, isHeader: false });
    const line = lines.at(-1);
    if (line && holdsItem[index] === true) line.holdsItem = true;
  });
  const items = lines.filter(({ start, isHeader }) => !isHeader && startsLineItem(passage, start));
  if (!items.some((line) => line.holdsItem)) return [];
  return items
    .filter((line) => !line.holdsItem)
    .map(({ start: { first } }) =>
      plays(tokenAt(tokens, first), Role.determiner) ? first + 1 : first,
    );
}

function continuesList(passage: Passage, clause: Clause): boolean {
  const { tokens } = passage;
  if (clause.link === "dash" || clause.link === "contrast" || startsLineItem(passage, clause))
    return false;
  return clause.fragment || tokenAt(tokens, headOf(tokens, clause)).word === "then";
}

/** Whether a clause's last word is a member of the run of clauses that it is in. */
function isMember(passage: Passage, index: number, opensRun: boolean): boolean {
  const { tokens, clauses } = passage.parsed;
  const [clause, next] = [clauseAt(clauses, index), clauseAt(clauses, index + 1)];
  if (plays(tokenAt(tokens, headOf(tokens, clause)), Role.preposition)) return false;
  const runsOn = next.sentence === clause.sentence;
  // A list's first member ends the words that lead in to it: "You visited Kenya, Peru and Chile".
  if (opensRun && !clause.fragment) return runsOn;
  const isOwnSentence = clause.link === "start" && !runsOn;
  const isLabel = clause.link === "start" && tokenAt(tokens, next.first).gap.includes(":");
  if (isLabel) return false;
  return clause.novel <= (isOwnSentence ? 1 : 3) && (clause.roles & Role.preposition) === 0;
}

/** The last word of each clause that stands in a row with a right item and holds none. */
function extraClauses(passage: Passage, holdsItem: readonly boolean[]): number[] {
  const { tokens, clauses } = passage.parsed;
  const extras: number[] = [];
  for (let start = 0, end = 0; start < clauses.length; start = ++end) {
    while (end + 1 < clauses.length && continuesList(passage, clauseAt(clauses, end + 1))) end++;
    const runHoldsItem = holdsItem.slice(start, end + 1).includes(true);
    for (let index = start; index <= end; index++) {
      const clause = clauseAt(clauses, index);
      if (holdsItem[index] === true || startsLineItem(passage, clause)) continue;
      const adds = clause.topical > 0 && someIn(tokens, clause, ({ word }) => word === "also");
      if (adds || (runHoldsItem && isMember(passage, index, index === start)))
        extras.push(clause.last);
    }
  }
  return extras;
}

/** Whether a word has the look of `model`, which is a right item: a name, a number or neither. */
function isLike(token: Token, model: Token): boolean {
  if (!isNovel(token) || CLOSINGS.has(token.word) || token.digits !== model.digits) return false;
  const opensSentence = token.capital ? token.pause : model.pause;
  return token.capital === model.capital || opensSentence >= Pause.sentence;
}

/** Everything that the text adds to the list and that does not belong in it, in order. */
export function extrasOf(passage: Passage, key: AnswerKey, members: readonly Member[]): Range[] {
  const { tokens, clauses } = passage.parsed;
  const given = members.flatMap(({ ranges }) => ranges);
  const sample =
    given.find(({ first }) => tokenAt(tokens, first).pause < Pause.sentence) ?? given[0];
  if (sample === undefined) return [];
  const isAsserted = ({ first }: Range): boolean => passage.scopeAt(first) === "asserted";
  const known = locateOthers(passage, key, key.knownValues).flatMap(
    ({ ranges }) => ranges.find(isAsserted) ?? [],
  );
  const [inItem, inKnown] = [coverage(passage, given), coverage(passage, known)];
  const holdsItem = clauses.map((clause) => someIn(tokens, clause, (_, at) => inItem[at] === 1));
  const beside = [...extraLines(passage, holdsItem), ...extraClauses(passage, holdsItem)]
    .filter((index) => isLike(tokenAt(tokens, index), tokenAt(tokens, sample.first)))
    .map((index) => ({ first: index, last: index }))
    .filter((range) => isAsserted(range) && !isCovered(inKnown, range));
  const distinct = new Map(beside.map((range) => [tokenAt(tokens, range.first).word, range]));
  return [...known, ...distinct.values()].sort((a, b) => a.first - b.first);
}
