import { type Clause, clauseAt } from "./clauses.js";
import { Role } from "./lexicon.js";
import type { Question } from "./question.js";
import type { ScopeCue } from "./scope-cues.js";
import {
  isMarked,
  isNovel,
  mark,
  Mark,
  Pause,
  plays,
  SCOPES,
  someIn,
  type Token,
  tokenAt,
} from "./token.js";

/** A text that is split into clauses, with the question that it answers. */
export interface Parsed {
  readonly source: string;
  readonly tokens: readonly Token[];
  readonly clauses: readonly Clause[];
  readonly question: Question;
  /** Its cues of scope, in order. */
  readonly cues: readonly ScopeCue[];
}

/** No cue reaches further than this many words, which keeps the reading linear. */
export const REACH = 24;

export function clauseOf({ tokens, clauses }: Parsed, index: number): Readonly<Clause> {
  return clauseAt(clauses, tokenAt(tokens, index).clause);
}

/** Marks from a cue to the end of its clause, or to the first word that `stops` it. */
export function markOnward(
  text: Parsed,
  cue: ScopeCue,
  marks: number,
  stops?: (token: Token) => boolean,
): void {
  const limit = Math.min(clauseOf(text, cue.last).last, cue.last + REACH);
  let last = cue.last;
  while (last < limit && !stops?.(tokenAt(text.tokens, last + 1))) last++;
  if (!isMarked(tokenAt(text.tokens, cue.first), SCOPES)) {
    mark(text.tokens, cue.first, cue.first, Mark.opener);
  }
  mark(text.tokens, cue.first, last, marks);
}

/**
 * Marks what a cue is said of: the words before it in its clause or, if those only point back
 * ("but that was wrong"), the clause before.
 */
export function markSubject(text: Parsed, cue: ScopeCue, marks: number): void {
  const { tokens, clauses } = text;
  const index = tokenAt(tokens, cue.first).clause;
  const clause = clauseAt(clauses, index);
  const before = { first: Math.max(clause.first, cue.first - REACH), last: cue.first - 1 };
  mark(tokens, before.first, before.last, marks);
  const pointsBack = !someIn(tokens, before, (token) => !plays(token, Role.filler));
  if (!pointsBack) {
    markListBefore(text, index, marks);
    return;
  }
  // "Is that wrong?" and "Is there more you would like to know?" take nothing back.
  if (plays(tokenAt(tokens, clause.first), Role.auxiliary) && clause.link === "start") return;
  const previous = clauseAt(clauses, index - 1);
  mark(tokens, Math.max(previous.first, previous.last - REACH), previous.last, marks);
}

/** Extends a mark on a clause's subject over the list that it ends: "A, B and C are wrong". */
export function markListBefore({ tokens, clauses }: Parsed, index: number, marks: number): void {
  const clause = clauseAt(clauses, index);
  let start = index;
  const isJoined = (at: number): boolean => ["and", "comma"].includes(clauseAt(clauses, at).link);
  while (index - start < REACH && isJoined(start) && clauseAt(clauses, start - 1).fragment) start--;
  const verbs = { first: clause.first, last: Math.min(clause.last, clause.first + 5) };
  const isPlural = someIn(tokens, verbs, ({ word }) => word === "are" || word === "were");
  const joinedByAndAlone = tokenAt(tokens, clause.first).pause === Pause.space;
  if (index - start >= 2 || (isPlural && joinedByAndAlone)) {
    mark(tokens, clauseAt(clauses, start).first, clause.first - 1, marks);
  }
}

/** Whether a cue is the predicate of its clause: "Porto is your old address". */
export function followsCopula({ tokens }: Parsed, cue: ScopeCue): boolean {
  const { clause } = tokenAt(tokens, cue.first);
  for (let index = cue.first - 1; index >= cue.first - 4; index--) {
    const token = tokenAt(tokens, index);
    if (token.clause !== clause || !plays(token, Role.filler)) return false;
    if (plays(token, Role.copula)) return true;
  }
  return false;
}

/** Whether a cue's clause has no content after it, beyond the question's own words. */
export function endsClause(text: Parsed, cue: ScopeCue): boolean {
  const last = Math.min(clauseOf(text, cue.last).last, cue.last + REACH);
  return !someIn(text.tokens, { first: cue.last + 1, last }, isNovel);
}

/** A cue that the question uses is its subject, and signals nothing: "Which car did I sell?" */
export function isAsked({ tokens }: Parsed, cue: ScopeCue): boolean {
  return isMarked(tokenAt(tokens, cue.first), Mark.topical);
}
