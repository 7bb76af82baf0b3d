import type { AnswerItem, AnswerKey } from "@tallyproof/core";
import { type Clause, clauseAt, headOf } from "../../text/clauses.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { isNovel, Pause, plays, type Range, someIn, tokenAt } from "../../text/token.js";
import { wordSet } from "../../text/word-list.js";
import { coverage, invalidKey, isCovered, locateItem, locateOthers } from "../evidence.js";

/** One item of a key, and the places where a text gives it. */
export interface Member {
  readonly item: AnswerItem;
  readonly ranges: readonly Range[];
}

/** Words that close a list and add nothing to it. */
const CLOSINGS = /* @__PURE__ */ wordSet(
  "order total respectively etc enjoy cheers lastly afterwards recently second third fourth",
);

/** Where the text gives each item. With `anyTime`, "at first" and "used to" give it too. */
export function membersOf(passage: Passage, key: AnswerKey, anyTime: boolean): Member[] {
  if (!key.items?.length) throw invalidKey(key, "has no items. List them under `items`");
  const named = key.items.map((item) => ({ item, ranges: locateItem(passage, item) }));
  // "Tea" is not given by the "green tea" that another item accounts for.
  const longer = named.flatMap(({ ranges }) => ranges.filter(({ first, last }) => last > first));
  const lengthAt = new Map<number, number>();
  for (const { first, last } of longer) {
    for (let at = first; at <= last; at++)
      lengthAt.set(at, Math.max(lengthAt.get(at) ?? 0, last - first));
  }
  const isGiven = (range: Range): boolean => {
    if ((lengthAt.get(range.first) ?? 0) > range.last - range.first) return false;
    const stance = passage.scopeAt(range.first);
    if (stance !== "asserted") return anyTime && stance === "superseded";
    const isSlashed = [range.first, range.last + 1].some((at) =>
      tokenAt(passage.tokens, at).gap.includes("/"),
    );
    return isSlashed || passage.stanceOf(range) === "asserted";
  };
  return named.map(({ item, ranges }) => ({ item, ranges: ranges.filter(isGiven) }));
}

function isBulleted({ tokens }: Passage, clause: Clause): boolean {
  const { gap, pause } = tokenAt(tokens, clause.first);
  return pause === Pause.line && /[-*+•]\s+[*_]*$/.test(gap.slice(-8));
}

/** Whether a clause continues a list that the clause before it is in. */
function continuesList(passage: Passage, clause: Clause): boolean {
  if (clause.link === "dash" || clause.link === "contrast" || clause.link === "subordinate")
    return false;
  return (
    clause.fragment ||
    isBulleted(passage, clause) ||
    tokenAt(passage.tokens, headOf(passage.tokens, clause)).word === "then"
  );
}

/** Things listed beside the right items that are not among them. */
function listedBeside(passage: Passage, covered: Uint8Array, sample: Range): Range[] {
  const { tokens, clauses } = passage.parsed;
  const holdsItem = clauses.map((clause) =>
    someIn(tokens, clause, (_, index) => covered[index] === 1),
  );
  const model = tokenAt(tokens, sample.first);
  const isLike = (index: number): boolean => {
    const token = tokenAt(tokens, index);
    if (!isNovel(token) || CLOSINGS.has(token.word) || token.digits !== model.digits) return false;
    const sameCase =
      token.capital === model.capital ||
      (model.pause >= Pause.sentence && !token.capital) ||
      token.pause >= Pause.sentence;
    return sameCase && passage.scopeAt(index) === "asserted";
  };
  const extras: Range[] = [];
  for (let start = 0, end = 0; start < clauses.length; start = ++end) {
    while (end + 1 < clauses.length && continuesList(passage, clauseAt(clauses, end + 1))) end++;
    const hasItem = holdsItem.slice(start, end + 1).includes(true);
    for (let index = start; index <= end; index++) {
      const clause = clauseAt(clauses, index);
      if (holdsItem[index] === true) continue;
      const at = extraIn(passage, clause, index === start, hasItem, clauseAt(clauses, index + 1));
      if (at !== undefined && isLike(at)) extras.push({ first: at, last: at });
    }
  }
  return extras;
}

/** The word that would make a clause a wrong member of the list. */
function extraIn(
  passage: Passage,
  clause: Clause,
  opensRun: boolean,
  runHasItem: boolean,
  next: Clause,
): number | undefined {
  const { tokens } = passage;
  const adds = clause.topical > 0 && someIn(tokens, clause, ({ word }) => word === "also");
  if (adds) return clause.last;
  if (!runHasItem) return undefined;
  const head = headOf(tokens, clause);
  if (isBulleted(passage, clause))
    return plays(tokenAt(tokens, head), Role.determiner) ? head + 1 : head;
  if (plays(tokenAt(tokens, head), Role.preposition)) return undefined;
  // A list's first member ends the words that lead in to it: "You visited Kenya, Peru and Chile".
  if (opensRun && !clause.fragment) {
    return next.sentence === clause.sentence && (clause.roles & Role.reporting) === 0
      ? clause.last
      : undefined;
  }
  const isOwnSentence = clause.link === "start" && next.sentence !== clause.sentence;
  const isShort =
    clause.novel <= (isOwnSentence ? 1 : 3) && (clause.roles & Role.preposition) === 0;
  return isShort ? clause.last : undefined;
}

/** Everything that the text adds to the list and that does not belong in it, in order. */
export function extrasOf(passage: Passage, key: AnswerKey, members: readonly Member[]): Range[] {
  const given = members.flatMap(({ ranges }) => ranges);
  const sample =
    given.find(({ first }) => tokenAt(passage.tokens, first).pause < Pause.sentence) ?? given[0];
  if (sample === undefined) return [];
  const known = locateOthers(passage, key, key.knownValues).flatMap(({ ranges }) =>
    ranges.filter((range) => passage.scopeAt(range.first) === "asserted").slice(0, 1),
  );
  const counted = coverage(passage, known);
  const beside = listedBeside(passage, coverage(passage, given), sample);
  const unique = new Map(beside.map((range) => [tokenAt(passage.tokens, range.first).word, range]));
  const unknown = [...unique.values()].filter((range) => !isCovered(counted, range));
  return [...known, ...unknown].sort((a, b) => a.first - b.first);
}
