import { type Cue, cuesIn, cueTable } from "../../text/cues.js";
import { type Figure, isQuantity } from "../../text/figures.js";
import { Role } from "../../text/lexicon.js";
import type { Passage } from "../../text/passage.js";
import { isAlone } from "../../text/prominence.js";
import { isRate } from "../../text/quantities.js";
import type { Question } from "../../text/question.js";
import { clauseOf } from "../../text/reach.js";
import {
  isMarked,
  isNovel,
  Mark,
  Pause,
  plays,
  type Token,
  tokenAt,
  wordBefore,
  wordRunningOn,
} from "../../text/token.js";
import { type Unit, unitOf } from "../../text/units.js";
import { wordSet } from "../../text/word-list.js";

/** The one figure that a text gives as its answer. */
export interface Stated {
  readonly figure: Figure;
  /** Its place among the text's figures. */
  readonly index: number;
}

const RESULT_CUES = /* @__PURE__ */ cueTable("word", {
  sum: `total, totals, totalling, totaling, altogether, all together, together, overall, combined,
    in all, sum, adds up, add up, all told`,
  remainder: `left, leaving, leaves, remaining, remains, remainder, outstanding, still, balance,
    difference, apart, gap, net`,
  result: `equals, so, therefore, makes, making, comes to, came to, brings, bringing, which is,
    that is, answer, final, giving, gives`,
  none: "so far, or so",
});

const ASKED_SUMS = /* @__PURE__ */ cueTable("word", {
  sum: "total, altogether, together, overall, combined, all, sum, add, both, many, count, often",
  remainder: `left, remaining, remains, outstanding, still, yet, owe, owes, balance, difference,
    apart, gap, between, more, less`,
});

/** A number after one of these names something and counts nothing: "seat 80". */
const LABELS = /* @__PURE__ */ wordSet(`
  seat row room flat apartment gate platform floor level page chapter route bus line table unit
  number no size age aged version model week day grade track terminal step option item invoice`);
const NOT_ELAPSED = /* @__PURE__ */ wordSet("ago old back");

/** Evidence that a figure is the answer. The weights only rank the figures of one text. */
const WEIGHT = {
  askedResult: 16,
  opening: 6,
  result: 6,
  bold: 5,
  alone: 3,
  counted: 3,
  current: 2,
};

/** The unit that the question wants its answer in: "How many days", "in euros". */
export function askedUnit({ tokens }: Question): Unit | undefined {
  for (let index = 1; index < tokens.length; index++) {
    const before = tokenAt(tokens, index - 1).word;
    const asks = before === "many" || before === "in" || before === "of" || before === "what";
    const unit = asks ? unitOf(tokenAt(tokens, index).word) : undefined;
    if (unit) return unit;
  }
  return undefined;
}

function isLabel(tokens: readonly Token[], { first }: Figure): boolean {
  const before = tokenAt(tokens, first - 1);
  if (wordBefore(tokens, first) === "" || !isNovel(before)) return false;
  return LABELS.has(before.word) || (before.capital && before.pause < Pause.dash);
}

function isYear(tokens: readonly Token[], { first, last }: Figure): boolean {
  const countsSomething =
    wordRunningOn(tokens, last + 1) !== "" && tokenAt(tokens, last + 1).roles === 0;
  return first === last && /^(?:19|20)\d\d$/.test(tokenAt(tokens, first).word) && !countsSomething;
}

/** How well a figure's form suits the key's: 2 fully, 1 for want of a better, 0 not at all. */
function suitability(passage: Passage, wanted: Figure, given: Figure): number {
  const { tokens, question } = passage.parsed;
  if (!isQuantity(wanted)) return given.type === wanted.type ? 2 : 0;
  const wantsYear = wanted.type === "number" && wanted.value >= 1900 && wanted.value < 2100;
  if (!isQuantity(given))
    return wantsYear && given.type === "date" && given.year !== undefined ? 1 : 0;
  if (given.type === "ordinal") return wanted.type === "number" ? 1 : 0;
  if (given.unit === undefined) {
    const counts = question.tokens.some(({ word }) => word === "many" || word === "much");
    if (isYear(tokens, given) && !wantsYear) return 0;
    if (isLabel(tokens, given)) return counts || wanted.type !== "number" ? 0 : 1;
    return wanted.type === "number" || wanted.type === "measure" ? 2 : 1;
  }
  if (given.type === "duration") {
    const next = wordRunningOn(tokens, given.last + 1);
    const isOther = NOT_ELAPSED.has(next) && !question.tokens.some(({ word }) => word === next);
    if (wanted.type === "duration") return isOther || isRate(tokens, given.last) ? 1 : 2;
  }
  if (wanted.type !== "number") return given.type === wanted.type ? 2 : 0;
  const asked = askedUnit(question);
  if (asked) return asked.type === given.type ? 2 : 0;
  if (isMarked(tokenAt(tokens, given.last), Mark.topical)) return 2;
  if (question.tokens.some(({ word }) => word === "many" || word === "often")) return 0;
  return given.type === "duration" && wordRunningOn(tokens, given.last + 1) !== "old" ? 1 : 2;
}

/** 1 if a number counts what the question counts, -1 if it counts something else. */
function counted(tokens: readonly Token[], figure: Figure): number {
  if (figure.type !== "number") return 0;
  const [next, after] = [tokenAt(tokens, figure.last + 1), tokenAt(tokens, figure.last + 2)];
  if (next.pause > Pause.space || plays(next, Role.filler)) return 0;
  if (isMarked(next, Mark.topical) || (after.pause <= Pause.space && isMarked(after, Mark.topical)))
    return 1;
  return next.word.endsWith("s") && next.word !== "times" ? -1 : 0;
}

/** The cue that makes each figure the outcome of a sum, by the figure's first token. */
function resultCues(passage: Passage): ReadonlyMap<number, Cue<string>[]> {
  const { tokens, figures } = passage;
  const byFigure = new Map<number, Cue<string>[]>();
  let next = 0;
  for (const cue of cuesIn(tokens, RESULT_CUES)) {
    while ((figures[next]?.first ?? Infinity) < cue.first) next++;
    const [before, after] = [figures[next - 1], figures[next]];
    const { clause } = tokenAt(tokens, cue.first);
    const reaches =
      after &&
      after.first - cue.last <= 8 &&
      tokenAt(tokens, after.first).clause <=
        clause + (clauseOf(passage.parsed, after.first).link === "dash" ? 1 : 0);
    const trails =
      before &&
      cue.meaning !== "result" &&
      cue.first - before.last <= 4 &&
      tokenAt(tokens, before.last).clause === clause;
    const figure =
      trails && !(reaches && after.first - cue.last <= 2) ? before : reaches ? after : undefined;
    if (!figure || cue.meaning === "none") continue;
    byFigure.set(figure.first, [...(byFigure.get(figure.first) ?? []).slice(-2), cue]);
  }
  return byFigure;
}

function weigher(passage: Passage): (figure: Figure) => number {
  const text = passage.parsed;
  const results = resultCues(passage);
  const asked: string[] = cuesIn(text.question.tokens, ASKED_SUMS).map(({ meaning }) => meaning);
  const opening = text.clauses.find(({ novel }) => novel > 0);
  return (figure) => {
    const token = tokenAt(text.tokens, figure.first);
    const clause = clauseOf(text, figure.first);
    const counts = counted(text.tokens, figure);
    const cues = counts < 0 ? [] : (results.get(figure.first) ?? []);
    const isAskedResult = cues.some(({ meaning }) =>
      meaning === "result"
        ? (asked.length > 0 && clause.link !== "dash") ||
          tokenAt(text.tokens, figure.first - 1).word === "equals"
        : asked.includes(meaning),
    );
    const alone = isAlone(text, figure);
    return (
      Math.min(clause.topical, 3) +
      counts * WEIGHT.counted +
      (isAskedResult
        ? WEIGHT.askedResult
        : cues.length > 0 && asked.length > 0
          ? WEIGHT.result
          : 0) +
      (alone ? WEIGHT.alone : 0) +
      (alone && clause === opening ? WEIGHT.opening : 0) +
      (isMarked(token, Mark.bold) ? WEIGHT.bold : 0) +
      (isMarked(token, Mark.current) && text.question.time === "present" ? WEIGHT.current : 0) +
      (isMarked(token, Mark.former) ? WEIGHT.askedResult : 0)
    );
  };
}

/**
 * Picks the figure that a text gives as its answer, from those of the same sort as `wanted`. The
 * pick does not depend on which is right, so naming more figures buys no more guesses. A figure
 * that the text rejects is picked only when it asserts none.
 */
export function statedFigure(passage: Passage, wanted: Figure): Stated | undefined {
  let candidates: Stated[] = [];
  let best = 1;
  passage.figures.forEach((figure, index) => {
    const suits = suitability(passage, wanted, figure);
    if (suits === 0) return;
    const isAsserted = passage.scopeAt(figure.first) === "asserted";
    const rank = suits === 2 ? (isAsserted ? 4 : 2) : isAsserted ? 3 : 1;
    if (rank > best) [candidates, best] = [[], rank];
    if (rank === best) candidates.push({ figure, index });
  });
  if (candidates.length <= 1) return candidates[0];
  const weigh = weigher(passage);
  const weights = candidates.map(({ figure }) => weigh(figure));
  return candidates[weights.indexOf(weights.reduce((a, b) => Math.max(a, b)))];
}
