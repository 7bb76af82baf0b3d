import type { Figure } from "../../text/figures.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { isAlone } from "../../text/prominence.js";
import { clauseOf } from "../../text/reach.js";
import { isMarked, Mark, Pause, plays, someIn, type Token, tokenAt } from "../../text/token.js";
import { heaviest } from "../heaviest.js";
import { outcomesIn } from "./outcomes.js";
import { suitability } from "./suitability.js";

/** The one figure that a text gives as its answer. */
export interface Stated {
  readonly figure: Figure;
  /** Its place among the text's figures. */
  readonly index: number;
}

/** Signs that a figure is the answer. The weights only rank the figures of one text. */
const WEIGHT = {
  outcome: 16,
  /** Only a question about the past leaves a former figure in the running. */
  former: 16,
  opensAnswer: 6,
  bold: 5,
  alone: 3,
  countsWhatWasAsked: 3,
  current: 2,
  afterBut: 1,
  countsSomethingElse: -3,
  datesTheTelling: -8,
};
/** Each word that a figure's clause shares with the question weighs 1, up to this many. */
const MOST_SHARED_WORDS = 3;

function countsWhatWasAsked(tokens: readonly Token[], { type, last }: Figure): boolean {
  const isTopical = (index: number): boolean => isMarked(tokenAt(tokens, index), Mark.topical);
  if (type !== "number") return type !== "money" && type !== "date" && isTopical(last);
  const [next, after] = [tokenAt(tokens, last + 1), tokenAt(tokens, last + 2)];
  if (next.pause > Pause.space || plays(next, Role.filler)) return false;
  return isTopical(last + 1) || (after.pause <= Pause.space && isTopical(last + 2));
}

function countsSomething(tokens: readonly Token[], { type, last }: Figure): boolean {
  const { pause, roles, word } = tokenAt(tokens, last + 1);
  const isPluralNoun = (roles & Role.filler) === 0 && word.endsWith("s") && word !== "times";
  return type === "number" && pause <= Pause.space && isPluralNoun;
}

/** "You told me on 2 May that" and "on 2 May you said" date the conversation, and not the event. */
function datesTheTelling(tokens: readonly Token[], { type, first, last }: Figure): boolean {
  if (type !== "date") return false;
  const tells = (token: Token): boolean => plays(token, Role.reporting);
  const follows = tokenAt(tokens, first - 1).word === "on";
  if (follows && someIn(tokens, { first: first - 3, last: first - 2 }, tells)) return true;
  return tokenAt(tokens, last + 1).word === "you" && tells(tokenAt(tokens, last + 2));
}

export function weigher(passage: Passage): (figure: Figure) => number {
  const text = passage.parsed;
  const { tokens, question } = text;
  const outcomes = outcomesIn(passage);
  const opening = text.clauses.find(({ novel }) => novel > 0);
  return (figure) => {
    const token = tokenAt(tokens, figure.first);
    const clause = clauseOf(text, figure.first);
    // "At 40, you swim 30 laps" opens with a circumstance.
    const isCircumstance = /^(?:at|on|in|for|with|since|after|of)$/.test(
      tokenAt(tokens, clause.first).word,
    );
    const alone = isAlone(text, figure) && !isCircumstance;
    const countsAsked = countsWhatWasAsked(tokens, figure);
    const countsOther = !countsAsked && countsSomething(tokens, figure);
    let weight = Math.min(clause.topical, MOST_SHARED_WORDS);
    if (outcomes.has(figure) && (!countsOther || clause === opening)) weight += WEIGHT.outcome;
    if (isMarked(token, Mark.former)) weight += WEIGHT.former;
    if (alone) weight += WEIGHT.alone + (clause === opening ? WEIGHT.opensAnswer : 0);
    if (isMarked(token, Mark.bold)) weight += WEIGHT.bold;
    if (countsAsked) weight += WEIGHT.countsWhatWasAsked;
    if (countsOther) weight += WEIGHT.countsSomethingElse;
    if (isMarked(token, Mark.current) && question.time === "present") weight += WEIGHT.current;
    if (clause.link === "contrast") weight += WEIGHT.afterBut;
    return datesTheTelling(tokens, figure) ? weight + WEIGHT.datesTheTelling : weight;
  };
}

/** The figures of the best class that the text has: asserted first, then fully suitable. */
export function candidatesIn(passage: Passage, wanted: Figure, all: readonly Stated[]): Stated[] {
  let candidates: Stated[] = [];
  let best = 0;
  for (const { figure, index } of all) {
    const suits = suitability(passage.parsed, wanted, figure);
    if (suits === "none") continue;
    const rank =
      (passage.scopeAt(figure.first) === "asserted" ? 2 : 0) + (suits === "full" ? 1 : 0);
    if (rank > best) [candidates, best] = [[], rank];
    if (rank === best) candidates.push({ figure, index });
  }
  return candidates;
}

/**
 * Picks the figure that a text gives as its answer, from those of the same sort as `wanted`. The
 * pick does not depend on which is right, so naming more figures buys no more guesses.
 */
export function statedFigure(passage: Passage, wanted: Figure): Stated | undefined {
  const all = passage.figures.map((figure, index) => ({ figure, index }));
  const candidates = candidatesIn(passage, wanted, all);
  if (candidates.length <= 1) return candidates[0];
  const weigh = weigher(passage);
  return heaviest(candidates, ({ figure }) => weigh(figure));
}
