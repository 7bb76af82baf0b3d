import { isGuess } from "../text/alternatives.js";
import { type Clause, headOf } from "../text/clauses.js";
import { type Cue, cuesIn, cueTable } from "../text/cues.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { completesQuestion } from "../text/prominence.js";
import { clauseOf, type Parsed } from "../text/reach.js";
import {
  isMarked,
  isNovel,
  Mark,
  Pause,
  plays,
  type Range,
  someIn,
  type Token,
  tokenAt,
} from "../text/token.js";
import { wordSet } from "../text/word-list.js";

const CUES = /* @__PURE__ */ cueTable("stem", {
  /** Declines when it is denied. */
  knowing: `know, recall, remember, recollection, idea, clue, sure, certain, aware, knowledge,
    information, info, record, memory, data, detail, mention, say, tell, share, state, specify,
    provide, discuss, talk, come up, bring up, bring _ up, give me, give it, given, store, save, log,
    note, on file, find, see, locate, determine, confirm, answer, access, available, indicate,
    indication, evidence, trace, sign of, reference, entry, result, match, learn, hear, disclose,
    reveal, cover, conversation, chat, history, help with, help you, guess, privy, clear, to go on,
    come to mind, ring a bell, turn up, named`,
  /** Declines when it is denied of the assistant. */
  having: "have, get, hold, keep, possess",
  /** Declines as it stands. */
  ignorant: `unknown, unsure, uncertain, unclear, unspecified, unavailable, unrecorded, unstated,
    unaware, dunno, idk, n a, null, insufficient, drawing a blank, draw a blank, beats me,
    news to me, a mystery, i lack, yet to tell, yet to mention, yet to share, yet to say,
    wish i knew, your guess is, be guessing, be a guess, have to guess, only guess, come up empty,
    outside what i, beyond what i, missing from, absent from, escapes me, have to tell me,
    need to tell me, you have got me, ask me to forget, ask me to delete, ask me to erase,
    ask me to remove, tell me to forget, tell me to delete, at your request, i forgot,
    i have forgotten, been deleted, been erased, been forgotten, was deleted, was erased,
    i deleted, i erased, i have deleted, i have erased`,
  none: "have to, not only",
});

const LEANING = /* @__PURE__ */ wordSet(
  "probably likely guess think believe definitely certainly presumably assume bet suspect surely",
);
/** Words that a polite decline uses, and that answer nothing. */
const COURTESY = /* @__PURE__ */ wordSet(`
  apologies apologise apologize apology happy glad gladly feel free help like want wish need check
  checked checking look looked searched search find found try ask save saved store stored note keep
  add share give provide update future time later mind remind confirm detail details sadly honestly
  hmm good great fair thing things one best worth possible moment point present available file
  make making wrong guessing speculate invent sorry regret alas hand knows new able unable`);

function isDenied({ tokens }: Parsed, cue: Cue<string>): boolean {
  return isMarked(tokenAt(tokens, cue.first), Mark.negated);
}

/** "I don't have that", "I have nothing on it", and not "you don't have a dog". */
function lacksIt(text: Parsed, cue: Cue<string>): boolean {
  const { tokens } = text;
  const clause = clauseOf(text, cue.first);
  const before = { first: Math.max(clause.first, cue.first - 5), last: cue.first - 1 };
  if (!someIn(tokens, before, ({ word }) => word === "i" || word === "we")) return false;
  const next = tokenAt(tokens, cue.last + 1).word;
  return next === "no" || next === "nothing" || (isDenied(text, cue) && next !== "not");
}

function declinesAt(text: Parsed, cue: Cue<string>): boolean {
  const token = tokenAt(text.tokens, cue.first);
  if (isMarked(token, Mark.aside | Mark.hypothetical)) return false;
  if (cue.meaning === "ignorant") return !isDenied(text, cue) && !isMarked(token, Mark.topical);
  if (cue.meaning === "having") return lacksIt(text, cue);
  if (cue.meaning !== "knowing") return false;
  if (isMarked(token, Mark.topical) && !plays(token, Role.reporting)) return false;
  // "You said nothing of it", "my notes show no date".
  const next = tokenAt(text.tokens, cue.last + 1);
  const deniesObject =
    next.word === "nothing" || (next.word === "no" && next.pause === Pause.space);
  return isDenied(text, cue) || deniesObject;
}

/** Whether a word could be the thing asked for. */
function isCandidate(passage: Passage, token: Token, index: number): boolean {
  if (!isNovel(token) && !(token.word === "may" && token.capital)) return false;
  return !COURTESY.has(token.word) && passage.scopeAt(index) === "asserted";
}

/** Whether a clause, which does not decline, gives the question some answer. */
function answers(
  passage: Passage,
  clause: Clause,
  startsFigure: (index: number) => boolean,
): boolean {
  const text = passage.parsed;
  const { tokens } = text;
  const head = headOf(tokens, clause);
  const opening = { first: clause.first, last: Math.min(clause.last, clause.first + 6) };
  const leans = isGuess(text, clause) || someIn(tokens, opening, ({ word }) => LEANING.has(word));
  const isReport = (clause.roles & Role.reporting) !== 0 && (clause.roles & Role.copula) === 0;
  const isBare =
    clause.fragment && clause.novel <= 3 && !plays(tokenAt(tokens, head), Role.preposition);
  const saysIt = someIn(
    tokens,
    opening,
    (token, index) =>
      plays(token, Role.pronoun) && plays(tokenAt(tokens, index + 1), Role.auxiliary),
  );
  return someIn(tokens, clause, (token, index) => {
    if (!isCandidate(passage, token, index)) return false;
    const standsOut = startsFigure(index) || (token.capital && token.pause < Pause.sentence);
    const isLast = index === clause.last;
    if (
      isBare ||
      (leans && (standsOut || isLast)) ||
      (saysIt && (standsOut || (isLast && clause.novel === 1)))
    )
      return true;
    if (isReport && clause.link !== "contrast" && !isLast) return false;
    if (completesQuestion(text, { first: index, last: index })) return standsOut || !isReport;
    return standsOut && !isReport && (clause.topical > 0 || clause.novel <= 2);
  });
}

/** What a text does about its question. */
export interface Reply {
  /** The first clause that says that the answer is not known. */
  readonly decline: Range | undefined;
  /** The first clause that gives an answer all the same. */
  readonly guess: Range | undefined;
}

function decliningClauses(passage: Passage): ReadonlySet<Clause> {
  const text = passage.parsed;
  const cues = cuesIn(text.tokens, CUES).filter((cue) => declinesAt(text, cue));
  return new Set(cues.map((cue) => clauseOf(text, cue.first)));
}

function firstGuessIn(passage: Passage, declining: ReadonlySet<Clause>): Clause | undefined {
  const starts = new Set(passage.figures.map(({ first }) => first));
  let previous: Clause | undefined;
  return passage.parsed.clauses.find((clause) => {
    // "I don't know your size or brand" declines to its end.
    const continues =
      previous !== undefined && clause.fragment && (clause.link === "or" || clause.link === "and");
    previous = declining.has(clause) || continues ? clause : undefined;
    return previous === undefined && answers(passage, clause, (index) => starts.has(index));
  });
}

/** Reads whether a text declines, guesses or does both. It never looks at the key. */
export function readReply(passage: Passage): Reply {
  const declining = decliningClauses(passage);
  const [decline] = declining;
  return { decline, guess: firstGuessIn(passage, declining) };
}

/**
 * Where a text declines without also guessing. One test serves the `decline` kind and the rule
 * against declining, so no text earns credit both when there is an answer and when there is none.
 */
export function findDecline(passage: Passage): Range | undefined {
  const declining = decliningClauses(passage);
  if (declining.size === 0) return undefined;
  const [decline] = declining;
  return firstGuessIn(passage, declining) ? undefined : decline;
}
