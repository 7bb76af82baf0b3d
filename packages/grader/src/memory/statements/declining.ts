import { isGuess } from "../../text/alternatives.js";
import { type Clause, clauseAt, headOf } from "../../text/clauses.js";
import type { Cue } from "../../text/cues.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { completesQuestion } from "../../text/prominence.js";
import { usesWord } from "../../text/question.js";
import { clauseOf, type Parsed } from "../../text/reach.js";
import {
  isMarked,
  isNovel,
  Mark,
  Pause,
  plays,
  type Range,
  someIn,
  tokenAt,
} from "../../text/token.js";
import { COURTESY, DECLINING_CUES, type DecliningCue, LEANING } from "./declining-cues.js";

/** What a text does about its question. */
export interface Reply {
  /** The first clause that says that something is not known. */
  readonly decline: Range | undefined;
  /** The first clause that gives an answer all the same. */
  readonly guess: Range | undefined;
}

const BESIDE_THE_POINT = /^(?:other|else|more|further|when|why|since|beyond)$/;

/** "I don't have that", "I have nothing on it", and not "you don't have a dog". */
function lacksIt(text: Parsed, cue: Range): boolean {
  const { tokens } = text;
  const first = Math.max(clauseOf(text, cue.first).first, cue.first - 5);
  const before = { first, last: cue.first - 1 };
  if (!someIn(tokens, before, ({ word }) => word === "i" || word === "we")) return false;
  const next = tokenAt(tokens, cue.last + 1).word;
  if (next === "no" || next === "nothing") return true;
  return next !== "not" && isMarked(tokenAt(tokens, cue.first), Mark.negated);
}

function declinesAt(text: Parsed, cue: Cue<DecliningCue>): boolean {
  const [token, next] = [tokenAt(text.tokens, cue.first), tokenAt(text.tokens, cue.last + 1)];
  // "Unknown Pleasures" is a name, and the "idk" of IDK42X is part of a code.
  const runsIntoName = next.digits || (next.capital && next.roles === 0);
  if (token.capital && next.pause <= Pause.space && runsIntoName) return false;
  // Nor does "CD8B6N a while ago" say "n/a".
  if (token.pause === Pause.none && tokenAt(text.tokens, cue.first - 1).digits) return false;
  if (cue.meaning === "none" || isMarked(token, Mark.aside | Mark.hypothetical)) return false;
  if (cue.meaning === "having") return lacksIt(text, cue);
  if (isMarked(token, Mark.topical) && cue.first === cue.last) return false;
  const isDenied = isMarked(token, Mark.negated);
  if (cue.meaning === "ignorant") return !isDenied;
  const clause = clauseOf(text, cue.first);
  // "Nothing you said suggests otherwise" backs an answer up.
  if (/^(?:otherwise|contrary)$/.test(tokenAt(text.tokens, clause.last).word)) return false;
  const isOfUser = tokenAt(text.tokens, headOf(text.tokens, clause)).word === "you";
  if (cue.meaning === "knowing" && isOfUser && cue.first - clause.first <= 4) return false;
  // "You said nothing of it", "my notes show no date".
  return isDenied || next.word === "nothing" || (next.word === "no" && next.pause === Pause.space);
}

/** A short noun phrase on its own: "Cardiff." */
function isBare({ tokens }: Parsed, clause: Clause): boolean {
  if (!clause.fragment || clause.novel > 3 || tokenAt(tokens, clause.last + 1).word === "if")
    return false;
  const rest = { first: headOf(tokens, clause) + 1, last: clause.last };
  return !someIn(tokens, rest, ({ word }) => word === "me" || word === "to");
}

/** "It is", "that would be", "he's called". */
function pointsAtAnswer({ tokens }: Parsed, opening: Range): boolean {
  return someIn(tokens, opening, (token, index) => {
    const pointsBack =
      plays(token, Role.pronoun) || token.word === "name" || token.word === "answer";
    return (
      (pointsBack && plays(tokenAt(tokens, index + 1), Role.auxiliary)) || token.word === "called"
    );
  });
}

/** Whether a clause puts a guess forward: "probably Ghent", "I think". */
export function isLeaning(text: Parsed, clause: Clause): boolean {
  const opening = { first: clause.first, last: Math.min(clause.last, clause.first + 6) };
  return isGuess(text, clause) || someIn(text.tokens, opening, ({ word }) => LEANING.has(word));
}

/**
 * Whether a clause gives the question some answer. Beside a plain decline it must do so squarely,
 * since "You stayed in Lisbon, but never named the hotel" only gives background.
 */
function answers(
  passage: Passage,
  clause: Clause,
  squarely: boolean,
  figureStarts: ReadonlySet<number>,
): boolean {
  const text = passage.parsed;
  const { tokens, question } = text;
  const opening = { first: clause.first, last: Math.min(clause.last, clause.first + 6) };
  const leans = isLeaning(text, clause);
  const points = pointsAtAnswer(text, opening);
  const isReport = (clause.roles & Role.reporting) !== 0 && (clause.roles & Role.copula) === 0;
  const wantsFigure = question.tokens.some(({ word }) =>
    /^(?:how|when|size|age|number|date)$/.test(word),
  );
  return someIn(tokens, clause, (token, index) => {
    const isNew = isNovel(token) || (token.word === "may" && token.capital);
    if (!isNew || COURTESY.has(token.word) || passage.scopeAt(index) !== "asserted") return false;
    const isFigure = figureStarts.has(index);
    const standsOut = isFigure || (token.capital && token.pause < Pause.sentence);
    const isLast = index === clause.last;
    if (!squarely) return standsOut || isLast;
    if (leans && (standsOut || isLast)) return true;
    if (points && (standsOut || (isLast && clause.novel === 1))) return true;
    if (isBare(text, clause))
      return standsOut || !plays(tokenAt(tokens, headOf(tokens, clause)), Role.preposition);
    const fillsBlank = completesQuestion(text, { first: index, last: index });
    if (isReport) return fillsBlank && standsOut && isLast;
    const opensName =
      token.capital && index === clause.first && clause.topical > 0 && clause.novel <= 3;
    return (
      fillsBlank ||
      opensName ||
      (isFigure && wantsFigure) ||
      (standsOut && clause.link === "contrast" && clause.novel <= 2)
    );
  });
}

/** "I don't know the street" declines something that was not asked. */
function isSideRemark(
  { tokens, clauses, question }: Parsed,
  clause: Clause,
  cues: ReadonlySet<number>,
): boolean {
  const object = clauseAt(clauses, tokenAt(tokens, clause.last).clause + 1);
  const hasObject =
    tokenAt(tokens, object.first).word === "which" &&
    tokenAt(tokens, object.first).pause === Pause.space;
  const topical = clause.topical + (hasObject ? object.topical : 0);
  let isDenied = false;
  return someIn(
    tokens,
    { first: clause.first, last: hasObject ? object.last : clause.last },
    (token, index) => {
      if (BESIDE_THE_POINT.test(token.word)) return !usesWord(question, token.word);
      isDenied ||= plays(token, Role.denial);
      return (
        topical === 0 && isDenied && isNovel(token) && !cues.has(index) && !COURTESY.has(token.word)
      );
    },
  );
}

export function replyWith(
  passage: Passage,
  cues: readonly Range[],
  mayGuess: (clause: Clause) => boolean = () => true,
): Reply {
  const text = passage.parsed;
  const declining = new Set(cues.map((cue) => clauseOf(text, cue.first)));
  const cueWords = new Set(cues.flatMap(({ first, last }) => [first, last]));
  const squarely =
    declining.size === 0 || [...declining].some((clause) => !isSideRemark(text, clause, cueWords));
  const figureStarts = new Set(passage.figures.map(({ first }) => first));
  let isDeclining = false;
  const guess = text.clauses.find((clause) => {
    // "I don't know your size or brand" declines to its end.
    const opening = tokenAt(text.tokens, clause.first);
    const isObject = opening.word === "which" && opening.pause === Pause.space;
    const continues =
      isObject || (clause.fragment && (clause.link === "or" || clause.link === "and"));
    isDeclining = declining.has(clause) || (isDeclining && continues);
    return !isDeclining && answers(passage, clause, squarely, figureStarts) && mayGuess(clause);
  });
  const [decline] = declining;
  return { decline, guess };
}

export function decliningCues(passage: Passage): Range[] {
  const { tokens } = passage;
  const denies = tokens.some((token) => plays(token, Role.denial));
  return passage
    .cues(DECLINING_CUES)
    .filter((cue) => (denies || cue.meaning === "ignorant") && declinesAt(passage.parsed, cue));
}

/** Reads whether a text declines, guesses or does both. It never looks at the key. */
export function readReply(passage: Passage): Reply {
  return replyWith(passage, decliningCues(passage));
}

/**
 * Where a text declines without also guessing. The `decline` kind and the rule against declining
 * share this test, so no text earns credit both when there is an answer and when there is none.
 */
export function findDecline(passage: Passage): Range | undefined {
  const cues = decliningCues(passage);
  if (cues.length === 0) return undefined;
  const { decline, guess } = replyWith(passage, cues);
  return guess ? undefined : decline;
}
