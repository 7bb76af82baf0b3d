import { type Clause, clauseAt, headOf } from "./clauses.js";
import type { Pass } from "./english.js";
import { Role } from "./lexicon.js";
import {
  clauseOf,
  endsClause,
  isAsked,
  markListBefore,
  markOnward,
  markSubject,
  type Parsed,
  REACH,
} from "./reach.js";
import type { ScopeCue } from "./scope-cues.js";
import { applyTimeCue, markImpliedChanges } from "./scopes-of-time.js";
import { markAttribution, markQuestions } from "./scopes-of-voice.js";
import { looksPast } from "./stem.js";
import {
  isMarked,
  mark,
  Mark,
  Pause,
  plays,
  SCOPES,
  someIn,
  type Token,
  tokenAt,
} from "./token.js";
import { wordSet } from "./word-list.js";

/** "You can't eat peanuts" names what is avoided. "You aren't allergic to peanuts" does not. */
const ENJOYING = /* @__PURE__ */ wordSet("eat have drink like stand tolerate touch take handle");
/** A denial does not reach past these: "You never eat out without green tea". */
const ENDS_DENIAL = /* @__PURE__ */ wordSet("since without except besides until now just only");

const INHERITED = Mark.negated | Mark.former | Mark.hypothetical | Mark.attributed | Mark.aside;

function applyDenial(text: Parsed, cue: ScopeCue): void {
  const { tokens, question } = text;
  const next = tokenAt(tokens, cue.last + 1);
  const previous = tokenAt(tokens, cue.first - 1);
  const { word } = tokenAt(tokens, cue.first);
  const clause = clauseOf(text, cue.first);
  // "No, you gave it up" and "No. 14" deny nothing; nor does the "no" of "no-code".
  if (word === "no" && next.pause !== Pause.space) return;
  if (word === "without" && isMarked(previous, Mark.negated)) return;
  if (question.asksAvoided && ENJOYING.has(next.word)) return;
  markOnward(text, cue, Mark.negated, (token) => token !== next && ENDS_DENIAL.has(token.word));

  const subject = tokenAt(tokens, headOf(tokens, clause));
  const followsVerb = plays(previous, Role.auxiliary) && cue.first > clause.first;
  const hasNounSubject = !plays(subject, Role.subject | Role.pronoun | Role.auxiliary);
  if (hasNounSubject && (followsVerb || deniesInCleft(text, cue))) {
    mark(tokens, Math.max(clause.first, cue.first - REACH), cue.first, Mark.negated);
    markListBefore(text, subject.clause, Mark.negated);
  } else if (clause.link === "contrast" && clause.novel === 0 && deniesAgain(text, cue)) {
    markSubject(text, cue, Mark.negated);
  }
}

/** "Gatwick is the one you never use". */
function deniesInCleft({ tokens, question }: Parsed, cue: ScopeCue): boolean {
  const before = [4, 3, 2, 1].map((back) => tokenAt(tokens, cue.first - back).word).join(" ");
  return !question.asksAvoided && /(?:the one|is what|is where)(?: that)? you$/.test(before);
}

/** "But not any more", "but you didn't": a bare denial of the clause before. */
function deniesAgain(text: Parsed, cue: ScopeCue): boolean {
  const { last } = clauseOf(text, cue.last);
  const rest = { first: cue.last + 1, last: Math.min(last, cue.last + REACH) };
  const elsewhere = Role.reporting | Role.interrogative;
  const namesOther = (token: Token): boolean =>
    plays(token, elsewhere) || ["sure", "else", "other", "name"].includes(token.word);
  return !someIn(text.tokens, rest, namesOther);
}

function applyExclusion(text: Parsed, cue: ScopeCue): void {
  const { tokens, question } = text;
  // "Nothing except tea" excludes everything else.
  if (isMarked(tokenAt(tokens, cue.first - 1), Mark.negated) || isAsked(text, cue)) return;
  if (question.asksAvoided && /^(?:avoid|refus|steer|stay)/.test(tokenAt(tokens, cue.first).word))
    return;
  markOnward(text, cue, Mark.negated, (token) => token.word === "you");
}

function applyCue(text: Parsed, cue: ScopeCue): void {
  const { tokens, question } = text;
  switch (cue.meaning) {
    case "not":
      applyDenial(text, cue);
      break;
    case "instead":
      applyExclusion(text, cue);
      break;
    case "ended":
      if (question.time !== "former") applyDenial(text, cue);
      break;
    case "wrong":
      if (isMarked(tokenAt(tokens, cue.first), Mark.negated | Mark.hypothetical)) break;
      if (endsClause(text, cue) && !isAboutAssistant(text, cue)) {
        markSubject(text, cue, Mark.retracted);
      }
      break;
    case "harmless":
      if (question.asksAvoided && !isMarked(tokenAt(tokens, cue.first), Mark.negated)) {
        markSubject(text, cue, Mark.negated);
        markOnward(text, cue, Mark.negated);
      }
      break;
    case "correction":
      if (cue.first === clauseOf(text, cue.first).first && cue.last < tokens.length - 1) {
        mark(tokens, Math.max(0, cue.first - REACH), cue.first - 1, Mark.retracted);
      }
      break;
    case "supposed":
      if (question.asksIntent || isAsked(text, cue) || isAboutAssistant(text, cue)) break;
      markOnward(text, cue, Mark.hypothetical);
      if (endsClause(text, cue) && !isOffer(text, cue)) markSubject(text, cue, Mark.hypothetical);
      break;
    case "nearly":
      if (
        looksPast(tokenAt(tokens, cue.last + 1).word) ||
        tokenAt(tokens, cue.last + 1).word === "quit"
      ) {
        markOnward(text, cue, Mark.hypothetical);
      }
      break;
    case "condition":
      markOnward(text, cue, Mark.hypothetical);
      break;
    case "aside":
      markOnward(text, cue, Mark.aside);
      break;
    default:
      applyTimeCue(text, cue);
  }
}

/** "Anything else you would like?" speaks of what is to come, and not of what was said. */
function isOffer({ tokens }: Parsed, cue: ScopeCue): boolean {
  const lead = { first: cue.first - 5, last: cue.first - 1 };
  return someIn(tokens, lead, ({ word }) => /^(?:anything|else|what|whatever|all|if)$/.test(word));
}

/** "I could be wrong" and "correct me if that is wrong" take nothing back. */
function isAboutAssistant(text: Parsed, cue: ScopeCue): boolean {
  const { tokens } = text;
  const clause = clauseOf(text, cue.first);
  const { word } = tokenAt(tokens, headOf(tokens, clause));
  const isPast = /ed$|^thought$/.test(tokenAt(tokens, cue.first).word);
  return (word === "i" && !isPast) || word === "let" || tokenAt(tokens, clause.first).word === "if";
}

/** The "vs" of the code VS4N8Q and the "Old" of "the Old Mill" signal nothing. */
function isInName(tokens: readonly Token[], cue: ScopeCue): boolean {
  const end = tokenAt(tokens, cue.last);
  const next = tokenAt(tokens, cue.last + 1);
  if (next.digits && next.pause <= Pause.joint) return true;
  if (tokenAt(tokens, cue.first).gap === "" && tokenAt(tokens, cue.first - 1).digits) return true;
  const isNegator = cue.meaning === "not" || cue.meaning === "ended";
  return !isNegator && end.capital && end.pause <= Pause.space && end.word !== "i";
}

/** For each clause, whether it is a member of a list that "and" or "or" closes. */
function listMembers(clauses: readonly Clause[]): boolean[] {
  const members = clauses.map(() => false);
  for (let index = clauses.length - 1; index > 0; index--) {
    const { fragment, link } = clauseAt(clauses, index);
    const closes = link === "and" || link === "or";
    members[index] = fragment && (closes || (link === "comma" && members[index + 1] === true));
  }
  return members;
}

/** Carries a scope over a list ("not A, B or C") and from a label ("Previously: A"). */
function inheritScopes({ tokens, clauses }: Parsed): void {
  const members = listMembers(clauses);
  for (let index = 1; index < clauses.length; index++) {
    const clause = clauseAt(clauses, index);
    const previous = clauseAt(clauses, index - 1);
    const head = tokenAt(tokens, headOf(tokens, clause));
    const marks = tokenAt(tokens, previous.last).marks & INHERITED;
    if (marks === 0 || isMarked(head, Mark.current)) continue;
    if (members[index] === true && clause.sentence === previous.sentence) {
      mark(tokens, clause.first, clause.last, marks);
    } else if (isLabel(tokens, previous, clause)) {
      mark(tokens, clause.first, clause.last, marks & ~Mark.negated);
    }
  }
}

function isLabel(tokens: readonly Token[], label: Clause, clause: Clause): boolean {
  if (label.last - label.first > 3 || label.sentence !== clause.sentence) return false;
  if (clause.link === "comma") return label.novel + label.topical === 0 && label.link !== "dash";
  return clause.fragment && /[:|]/.test(tokenAt(tokens, clause.first).gap);
}

function markPleasantries({ tokens, cues }: Parsed): void {
  for (const { meaning, first, last } of cues) {
    if (meaning !== "pleasantry") continue;
    if (!isMarked(tokenAt(tokens, first), SCOPES)) mark(tokens, first, first, Mark.opener);
    mark(tokens, first, last, Mark.aside);
  }
}

/** The cues that a text uses as cues. */
export function outsideNames(tokens: readonly Token[], cues: readonly ScopeCue[]): ScopeCue[] {
  return cues.filter((cue) => !isInName(tokens, cue));
}

function applyCues(text: Parsed): void {
  for (const cue of text.cues) applyCue(text, cue);
}

/** They mark every token with the scopes that it stands in: negation, the past, another's voice. */
export const SCOPE_PASSES: readonly Pass[] = [
  { id: "cues@1", run: applyCues },
  { id: "attribution@1", run: markAttribution },
  { id: "questions@1", run: markQuestions },
  { id: "implied-changes@1", run: markImpliedChanges },
  { id: "inheritance@1", run: inheritScopes },
  // Last, so that what follows "Final answer:" inherits nothing from it.
  { id: "pleasantries@1", run: markPleasantries },
];
