import { Role } from "./lexicon.js";
import { type Question, topicOf } from "./question.js";
import { looksPast } from "./stem.js";
import { Mark, Pause, plays, type Token, tokenAt, wordRunningOn } from "./token.js";
import { wordSet } from "./word-list.js";

/** What joins a clause to the one before it. */
export type Link = "start" | "comma" | "and" | "or" | "contrast" | "dash" | "subordinate";

/** A stretch of words with no punctuation or conjunction inside: a statement, or a list's member. */
export interface Clause {
  readonly first: number;
  last: number;
  readonly link: Link;
  /** The index of its sentence. */
  readonly sentence: number;
  /** How many of its content words the question has, and how many it has not. */
  topical: number;
  novel: number;
  /** The roles of all its words together. */
  roles: number;
  /** It has no subject or verb of its own. */
  fragment: boolean;
  /** Its verb is "was", "had" or the past tense of the question's. */
  past: boolean;
}

/** These begin a clause only when a subject follows: "so you owe", but not "so far". */
const BEFORE_A_SUBJECT = /* @__PURE__ */ wordSet("so yet since as when after before until");
/** A member of a list does not begin with one of these. */
const FRESH_START = /* @__PURE__ */ wordSet("just only now then actually instead rather not no so");
const LONGEST_FRAGMENT = 6;

function wordLink(tokens: readonly Token[], index: number): Link | undefined {
  const token = tokenAt(tokens, index);
  if (!plays(token, Role.filler)) return undefined;
  if (token.word === "and" || token.word === "plus") return "and";
  if (token.word === "or" || token.word === "nor") return "or";
  if (plays(token, Role.contrast)) return "contrast";
  if (plays(token, Role.connective)) return "subordinate";
  if (!BEFORE_A_SUBJECT.has(token.word)) return undefined;
  const next = tokenAt(tokens, index + 1);
  if (!plays(next, Role.subject) && next.word !== "your") return undefined;
  return token.word === "yet" ? "contrast" : "subordinate";
}

function linkAt(tokens: readonly Token[], index: number): Link | undefined {
  const { pause } = tokenAt(tokens, index);
  if (pause < Pause.space) return undefined;
  const link = wordLink(tokens, index);
  if (link !== undefined || pause === Pause.space) return link;
  return pause === Pause.comma ? "comma" : pause === Pause.dash ? "dash" : "start";
}

/** The first word of a clause after its conjunction. */
export function headOf(tokens: readonly Token[], clause: Clause): number {
  const joined = clause.first < clause.last && wordLink(tokens, clause.first) !== undefined;
  return joined ? clause.first + 1 : clause.first;
}

function isFragment(tokens: readonly Token[], clause: Clause): boolean {
  if ((clause.roles & (Role.subject | Role.auxiliary | Role.connective)) !== 0) return false;
  if (clause.last - clause.first >= LONGEST_FRAGMENT) return false;
  const index = headOf(tokens, clause);
  const head = tokenAt(tokens, index);
  if (FRESH_START.has(head.word)) return false;
  if (head.capital || head.digits || plays(head, Role.filler)) return true;
  if (index === clause.last) return true;
  const next = tokenAt(tokens, index + 1);
  const isVerb = (head.marks & Mark.topical) !== 0 || plays(next, Role.determiner);
  return !isVerb && !(looksPast(head.word) && (next.capital || plays(next, Role.filler)));
}

/** Splits tokens into clauses, and marks the words that they share with the question. */
export function splitClauses(tokens: readonly Token[], question: Question): Clause[] {
  const clauses: Clause[] = [];
  let clause: Clause | undefined;
  let sentence = -1;
  tokens.forEach((token, index) => {
    const link = linkAt(tokens, index);
    if (token.pause >= Pause.sentence) sentence++;
    if (link !== undefined || clause === undefined) {
      clause = newClause(index, link ?? "start", sentence);
      clauses.push(clause);
    }
    token.clause = clauses.length - 1;
    clause.last = index;
    clause.roles |= token.roles;
    clause.past ||= plays(token, Role.past) && !isPastOfReporting(tokens, index);
    if (plays(token, Role.filler)) return;
    if (question.topics.includes(topicOf(token))) {
      token.marks |= Mark.topical;
      clause.topical++;
      clause.past ||= looksPast(token.word) && !plays(tokenAt(tokens, index - 1), Role.auxiliary);
    } else {
      clause.novel++;
    }
  });
  for (const each of clauses) each.fragment = isFragment(tokens, each);
  return clauses;
}

/** "You did say" puts the saying in the past, and not what was said. */
function isPastOfReporting(tokens: readonly Token[], index: number): boolean {
  return (
    wordRunningOn(tokens, index + 1) !== "" && plays(tokenAt(tokens, index + 1), Role.reporting)
  );
}

function newClause(first: number, link: Link, sentence: number): Clause {
  return {
    first,
    last: first,
    link,
    sentence,
    topical: 0,
    novel: 0,
    roles: 0,
    fragment: false,
    past: false,
  };
}

const NO_CLAUSE: Clause = /* @__PURE__ */ newClause(-1, "start", -1);

/** The clause at `index`, or an empty one beyond either end. */
export function clauseAt(clauses: readonly Clause[], index: number): Readonly<Clause> {
  return index >= 0 && index < clauses.length ? (clauses[index] ?? NO_CLAUSE) : NO_CLAUSE;
}
