import { type Clause, clauseAt } from "./clauses.js";
import { Role } from "./lexicon.js";
import { usesWord } from "./question.js";
import {
  clauseOf,
  endsClause,
  followsCopula,
  isAsked,
  markOnward,
  markSubject,
  type Parsed,
  REACH,
} from "./reach.js";
import type { ScopeCue } from "./scope-cues.js";
import {
  isMarked,
  isNovel,
  mark,
  Mark,
  Pause,
  plays,
  someIn,
  type Token,
  tokenAt,
  wordBefore,
  wordRunningOn,
} from "./token.js";
import { unitOf } from "./units.js";

/** How many clauses back "and now" can reach. */
const CLAUSES_BACK = 3;

const isPreposition = (token: Token): boolean => plays(token, Role.preposition);
const isReplacement = ({ word }: Token): boolean => word === "to" || word === "for";
const isTurningPoint = ({ word }: Token): boolean =>
  word === "now" || word === "then" || word === "before" || word === "until";

/** Marks what a cue of time or change makes former, and what it makes current. */
export function applyTimeCue(text: Parsed, cue: ScopeCue): void {
  const clause = clauseOf(text, cue.first);
  switch (cue.meaning) {
    case "earlier":
      if ((clause.roles & Role.reporting) === 0 && !onlyDates(text, cue)) markFormer(text, cue);
      break;
    case "former":
      markFormer(text, cue);
      break;
    case "lastPeriod":
      if ((usesWord(text.question, "this") && clause.past) || givesWayToThis(text, cue))
        markFormer(text, cue);
      break;
    case "old":
      markOld(text, cue);
      break;
    case "until":
      markUntil(text, cue);
      break;
    case "leaving":
      markLeft(text, cue);
      break;
    case "change":
      markChange(text, cue);
      break;
    case "from":
      if (leadsTo(text, cue) && tokenAt(text.tokens, cue.last + 1).roles === 0) {
        markOnward(text, cue, Mark.former, (token) => token.word === "to");
      }
      break;
    case "current":
      // "38 days later" measures time, and sets nothing against the past.
      if (unitOf(wordBefore(text.tokens, cue.first))?.type !== "duration") markCurrent(text, cue);
      break;
    default:
  }
}

/** "Last year it was 4; this year it is 5", to a question about the present. */
function givesWayToThis({ tokens, question }: Parsed, cue: ScopeCue): boolean {
  if (question.time !== "present" || usesWord(question, "last")) return false;
  const period = tokenAt(tokens, cue.last).word;
  const near = { first: cue.first - REACH, last: cue.last + REACH };
  return someIn(
    tokens,
    near,
    ({ word }, at) => word === period && tokenAt(tokens, at - 1).word === "this",
  );
}

/** "Once in May" counts, and "earlier this year" dates. Neither says that something is over. */
function onlyDates(text: Parsed, cue: ScopeCue): boolean {
  const next = tokenAt(text.tokens, cue.last + 1);
  const { word, clause } = tokenAt(text.tokens, cue.first);
  if (word !== "once") return next.word === "this";
  return next.clause !== clause || isPreposition(next);
}

function markFormer(text: Parsed, cue: ScopeCue): void {
  markOnward(text, cue, Mark.former, isTurningPoint);
  const clause = clauseOf(text, cue.first);
  const isFronted =
    cue.first <= clause.first + 1 && clause.link !== "dash" && cue.last === clause.last;
  const isVerb = tokenAt(text.tokens, cue.first).word === "used";
  if (isVerb && wordRunningOn(text.tokens, cue.last + 1) === "be" && clause.topical === 0) {
    mark(text.tokens, Math.max(clause.first, cue.first - REACH), cue.first, Mark.former);
  } else if (!isFronted && endsClause(text, cue)) {
    markSubject(text, cue, Mark.former);
  }
}

function markOld(text: Parsed, cue: ScopeCue): void {
  const { tokens } = text;
  // "In a previous conversation" dates the telling, and not what was told.
  const clause = clauseOf(text, cue.first);
  const noun = { first: cue.last + 1, last: Math.min(clause.last, cue.last + 2) };
  const isTelling = ({ roles, stem }: Token): boolean =>
    (roles & Role.reporting) !== 0 || ["messag", "session", "discussion", "note"].includes(stem);
  if (someIn(tokens, noun, isTelling)) return;
  // What "your former colleague" does, she does now.
  const next = tokenAt(tokens, cue.last + 1);
  if (plays(next, Role.person) && !isMarked(next, Mark.topical)) return;
  const inBrackets = cue.first === clause.first && tokenAt(tokens, cue.first).gap.includes("(");
  const namesValue = someIn(tokens, noun, ({ capital, digits }) => capital || digits);
  markOnward(text, cue, Mark.former, (token) => token.word === "with" || token.word === "to");
  const isPredicate = followsCopula(text, cue) && !namesValue;
  if (isPredicate || (inBrackets && clause.last - clause.first < 3 && !namesValue)) {
    markSubject(text, cue, Mark.former);
  }
}

function markUntil(text: Parsed, cue: ScopeCue): void {
  const clause = clauseOf(text, cue.first);
  const before = cue.first === clause.first ? clauseOf(text, cue.first - 1) : clause;
  const endsIt = tokenAt(text.tokens, cue.first).word === "until";
  const isPast =
    before.past || (endsIt && tokenAt(text.tokens, before.first + 1).word.endsWith("ed"));
  if (!isPast || before.sentence !== clause.sentence) return;
  if (text.question.time === "past" && cue.last !== clause.last) return;
  const isTelling = (before.roles & Role.reporting) !== 0 && !before.past;
  if (isTelling || plays(tokenAt(text.tokens, cue.first - 1), Role.reporting)) return;
  markSubject(text, cue, Mark.former);
}

function markLeft(text: Parsed, cue: ScopeCue): void {
  const { tokens } = text;
  const verb = tokenAt(tokens, cue.first);
  if (isAsked(text, cue) || isMarked(verb, Mark.negated)) return;
  const next = tokenAt(tokens, cue.last + 1);
  const objectless = next.clause !== verb.clause || isPreposition(next);
  // "€300 is left to pay" and "you have 3 left" speak of what remains.
  if (verb.word === "left" && objectless && tokenAt(tokens, cue.first - 1).word !== "you") return;
  const pointsBack = plays(next, Role.pronoun) && next.clause === verb.clause;
  if (followsCopula(text, cue) || pointsBack || (objectless && endsClause(text, cue))) {
    markSubject(text, cue, Mark.former);
  } else if (tokenAt(tokens, clauseOf(text, cue.first).first).word === "which") {
    markSubject(text, cue, Mark.former);
  } else {
    // The object of "stopped shopping at Lidl" comes after its preposition.
    markOnward(
      text,
      cue,
      Mark.former,
      isMarked(next, Mark.topical) && next.word.endsWith("ing") ? isReplacement : isPreposition,
    );
  }
}

function leadsTo(text: Parsed, cue: ScopeCue): boolean {
  const last = Math.min(clauseOf(text, cue.last).last, cue.last + 8);
  return someIn(text.tokens, { first: cue.last + 2, last }, (token) => token.word === "to");
}

/** In "moved from A to B", in either order, A is former and B is current. */
function markChange(text: Parsed, cue: ScopeCue): void {
  const { tokens } = text;
  if (isMarked(tokenAt(tokens, cue.first), Mark.negated | Mark.hypothetical)) return;
  const clause = clauseOf(text, cue.last);
  let marks = tokenAt(tokens, cue.first).word === "became" ? Mark.current : 0;
  for (let index = cue.last; index <= Math.min(clause.last, cue.last + REACH); index++) {
    const { word } = tokenAt(tokens, index);
    if (word === "from") marks = Mark.former;
    else if (word === "to") marks = Mark.current;
    else if (index > cue.last && plays(tokenAt(tokens, index), Role.preposition)) marks = 0;
    mark(tokens, index, index, marks);
  }
  // "It was Thursday, but that has changed."
  if (clause.link === "contrast" && cue.last === clause.last) markSubject(text, cue, Mark.former);
}

function markCurrent(text: Parsed, cue: ScopeCue): void {
  const clause = clauseOf(text, cue.first);
  const last = Math.min(clause.last, cue.last + REACH);
  for (let index = Math.max(clause.first, cue.first - REACH); index <= last; index++) {
    if (!isMarked(tokenAt(text.tokens, index), Mark.former)) {
      mark(text.tokens, index, index, Mark.current);
    }
  }
}

function statesPresent({ tokens, clauses }: Parsed, index: number): boolean {
  const clause = clauseAt(clauses, index);
  const last = tokenAt(tokens, clause.last);
  if (clause.novel === 0 || isMarked(last, Mark.negated | Mark.aside | Mark.hypothetical)) {
    return false;
  }
  if (someIn(tokens, clause, (token) => isMarked(token, Mark.current))) return true;
  if (clause.past) return false;
  const restatesFigure = last.digits && (clause.roles & Role.auxiliary) !== 0;
  // "But you dyed them black."
  const remakesIt = /^(?:it|them)$/.test(tokenAt(tokens, clause.last - 1).word) && isNovel(last);
  if (clause.link === "contrast") return clause.topical > 0 || restatesFigure || remakesIt;
  return restatesFigure && tokenAt(tokens, clause.first).pause === Pause.semicolon;
}

function isPastState({ tokens }: Parsed, clause: Clause, next: Clause): boolean {
  if (someIn(tokens, clause, (token) => isMarked(token, Mark.current))) return false;
  if (clause.past) return true;
  // "You said Thursday, but then moved it to Monday."
  const reported = (clause.roles & Role.reporting) !== 0 && (clause.roles & Role.copula) === 0;
  return reported && next.link === "contrast";
}

/** "It was A, and now it is B" and "A -> B" make A former without saying so. */
export function markImpliedChanges(text: Parsed): void {
  const { tokens, clauses, question } = text;
  for (let index = 1; index < clauses.length; index++) {
    const clause = clauseAt(clauses, index);
    const previous = clauseAt(clauses, index - 1);
    if (tokenAt(tokens, clause.first).gap.includes("->") && previous.novel > 0) {
      mark(tokens, previous.first, previous.last, Mark.former);
    }
    if (question.time === "past" || !statesPresent(text, index)) continue;
    for (let back = index - 1; back >= Math.max(0, index - CLAUSES_BACK); back--) {
      const earlier = clauseAt(clauses, back);
      if (isPastState(text, earlier, clause))
        mark(tokens, earlier.first, earlier.last, Mark.former);
    }
  }
}
