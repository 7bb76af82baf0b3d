import type { AnswerKey } from "@tallyproof/core";
import { type Answered, isInRow } from "../memory/statements/rivals.js";
import { type Clause, clauseAt } from "../text/clauses.js";
import { Role } from "../text/lexicon.js";
import { usesWord } from "../text/question.js";
import { isNovel, Pause, plays, someIn, tokenAt } from "../text/token.js";
import { isClosed, isStrict } from "./strictness.js";

const NAMING = /^(?:known|called|referred|aka|term|termed|nicknamed|spelled|spelt|name|word|noun)$/;
const GUESSING = /^(?:either|maybe|perhaps|possibly|might|could)$/;
const JOINS = /^(?:and|also|then|as|well|plus)$/;
/** Plain prose strings more common words together than names: "judo with friends on Mondays". */
const MOST_JOINTS = { capitals: { alike: 1, mixed: 2 }, lowerCase: { alike: 2, mixed: 4 } };
/** How far back a word of naming or guessing is looked for. */
const LEAD = 20;
/** The most members that a row may have, when a question has one answer and when it has several. */
const LONGEST_ROW = { one: 4, several: 10 };

function isLedBy({ passage: { tokens }, range }: Answered, words: RegExp): boolean {
  for (let at = range.first; at > range.first - LEAD; at--) {
    if (tokenAt(tokens, at).pause >= Pause.sentence) break;
    if (words.test(tokenAt(tokens, at - 1).word)) return true;
  }
  return false;
}

/** The clauses that stand in one row with the right value, its own among them. */
function rowOf({ passage, range }: Answered): readonly Clause[] {
  const { tokens, clauses } = passage.parsed;
  const continues = (index: number): boolean => clauseAt(clauses, index).fragment;
  let [first, last] = [tokenAt(tokens, range.first).clause, tokenAt(tokens, range.last).clause];
  while (first > 0 && continues(first)) first--;
  while (continues(last + 1)) last++;
  return clauses.slice(first, last + 1);
}

/** "A nonagon, also known as an enneagon", "called a nonagon or an enneagon". */
function isAlias(answered: Answered, row: readonly Clause[]): boolean {
  const { passage, range } = answered;
  const after = { first: range.last + 1, last: range.last + 3 };
  if (row.length > 2) return false;
  if (someIn(passage.tokens, after, ({ word }) => NAMING.test(word))) return true;
  return !tokenAt(passage.tokens, range.first).capital && isLedBy(answered, NAMING);
}

/** "Ghent, a Flemish port, university town and capital": a description, and no more guesses. */
function isDescribed({ passage, range }: Answered, [head]: readonly Clause[]): boolean {
  const { tokens, clauses } = passage.parsed;
  const [name, next] = [tokenAt(tokens, range.first), tokenAt(tokens, range.last + 1)];
  const leads = head !== undefined && range.first <= head.last;
  const hasArticle = next.pause >= Pause.comma && /^(?:an?|the|your)$/.test(next.word);
  const endsInName = tokenAt(tokens, clauseAt(clauses, next.clause).last).capital;
  return name.capital && leads && hasArticle && !endsInName;
}

/** Whether every member of a row is one of the key's own wordings. */
function isAmongItsOwn({ passage, covered }: Answered, row: readonly Clause[]): boolean {
  const { tokens } = passage;
  const holdsAnswer = (clause: Clause): boolean =>
    someIn(tokens, clause, (_, at) => covered[at] === 1);
  const addsNothing = tokens.every((token, at) => covered[at] === 1 || !isNovel(token));
  return addsNothing && row.length > 1 && row.every(holdsAnswer);
}

/** Whether a question may have several right answers: "Who starred", "Which states are". */
function admitsSeveral({ passage: { question } }: Answered): boolean {
  if (usesWord(question, "are") || usesWord(question, "were")) return true;
  const isSingular = question.tokens.slice(0, 4).some(({ word }) => /^(?:is|was)$/.test(word));
  return !isSingular && !usesWord(question, "which");
}

/** An answer about the world may name neighbours. It hedges if it guesses, or does nothing else. */
function hedgesAboutWorld(answered: Answered, row: readonly Clause[], byOr: boolean): boolean {
  const { tokens, clauses } = answered.passage.parsed;
  const isOneOfSeveral = admitsSeveral(answered) || isLedBy(answered, /^includ(?:es?|ing)$/);
  const members = row.filter(({ novel }) => novel <= 2).length;
  if (members > (isOneOfSeveral ? LONGEST_ROW.several : LONGEST_ROW.one)) return true;
  if (byOr && isLedBy(answered, GUESSING)) return true;
  // Two names are two guesses, but two common words in a whole reply are more often one thing.
  const isCommon = !tokenAt(tokens, answered.range.first).capital;
  if (
    isCommon &&
    row.length <= (byOr ? 2 : LONGEST_ROW.one) &&
    clauses.some(({ topical }) => topical > 1)
  )
    return false;
  const lead = clauses.find(({ novel }) => novel > 0);
  const isCandidate = (clause: Clause): boolean =>
    clause.novel === 0 ||
    (clause.novel <= 3 && (clause === lead || clause.fragment || clause.link === "or"));
  const isSalad = clauses.length === 1 && lead?.roles === 0;
  if (!isSalad && tokens.length > 6 && !clauses.every(isCandidate)) return false;
  return byOr || !isOneOfSeveral || clauses.every(({ topical }) => topical === 0);
}

/** What stands between the names that run on from the right one, with no content word among them. */
function jointsBeside({ passage, range, covered }: Answered, step: 1 | -1): string[] {
  const { tokens } = passage;
  const joints: string[] = [];
  const { capital } = tokenAt(tokens, range.first);
  let previous = step > 0 ? range.last : range.first;
  for (let at = previous + step; at >= 0 && at < tokens.length; at += step) {
    const token = tokenAt(tokens, at);
    const isName = (token.capital || !capital) && isNovel(token) && !JOINS.test(token.word);
    if (!isName && (JOINS.test(token.word) || plays(token, Role.preposition))) continue;
    if (!isName || covered[at] === 1 || passage.scopeAt(at) !== "asserted") break;
    const [left, right] = step > 0 ? [previous, at] : [at, previous];
    const joint = passage.text.slice(tokenAt(tokens, left).end, tokenAt(tokens, right).start);
    // One name may have several words.
    if (!/^[ -]$/.test(joint)) joints.push(joint);
    previous = at;
  }
  return joints;
}

/** "Ghent | Oslo | Bern", "Ghent with Oslo with Bern". Three names with commas may be an address. */
function isInChainOfNames(answered: Answered): boolean {
  const isCapital = tokenAt(answered.passage.tokens, answered.range.first).capital;
  const most = isCapital ? MOST_JOINTS.capitals : MOST_JOINTS.lowerCase;
  const joints = [...jointsBeside(answered, -1), ...jointsBeside(answered, 1)];
  const isEven = new Set(joints).size === 1 && joints[0] !== ", ";
  return joints.length > (isEven ? most.alike : most.mixed);
}

/** Whether a text offers the right value as one guess of several. */
export function isGuessAmongOthers(answered: Answered, key: AnswerKey): boolean {
  const { passage, range } = answered;
  if (isClosed(key) && isInChainOfNames(answered)) return true;
  const byOr = passage.stanceOf(range) === "hedged";
  if (!byOr && !isInRow(answered)) return false;
  const row = rowOf(answered);
  if (isAmongItsOwn(answered, row) || (!byOr && isDescribed(answered, row))) return false;
  if (!isClosed(key) && isAlias(answered, row)) return false;
  return isStrict(passage, key) || hedgesAboutWorld(answered, row, byOr);
}
