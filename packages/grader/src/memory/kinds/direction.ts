import { type Cue, cuesIn, cueTable } from "../../text/cues.js";
import { isQuantity } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { isMarked, Mark, type Range, type Token, tokenAt } from "../../text/token.js";
import { tokenize } from "../../text/tokenize.js";
import type { AnswerKind } from "../attempt.js";
import { firstGuess, invalidKey, match, mismatch, notAsserted } from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { yesOrNo } from "./yes-or-no.js";

const CUES = /* @__PURE__ */ cueTable("stem", {
  increase: `increase, up, upward, upwards, rise, rose, raise, grow, growth, climb, jump, soar, surge,
    spike, boost, double, triple, quadruple, expand, gain, hike, bump, swell, swollen, balloon,
    escalate, skyrocket, rocket, uptick, lift, enlarge, extend, accelerate, higher, more, bigger,
    larger, greater, longer, faster, heavier, pricier, dearer, costlier, steeper, above, add, extra,
    put on, appreciate, more expensive`,
  decrease: `decrease, down, downward, downwards, drop, fall, decline, reduce, reduction, cut, lower,
    shrink, dip, sink, sank, sunk, plunge, plummet, tumble, slide, slid, slip, halve, diminish, ease,
    slash, trim, dwindle, lessen, slow, slump, contract, lose, loss, shed, scale back, taper,
    subside, downturn, less, fewer, smaller, shorter, slower, lighter, cheaper, below, depreciate,
    less expensive, more affordable, more slowly`,
  unchanged: `unchanged, same, steady, stable, constant, no change, not change, not changed, identical,
    no difference, stay flat, remain flat, stay put, hold flat, level off`,
  none: `end up, give up, set up, look up, come up, bring up, take up, sign up, follow up, show up,
    make up, sum up, catch up, up to date, write down, note down, break down, sit down, no longer,
    more than _ ago, more detail, more information, more about, any more, once more, more or less,
    the fall, last fall, this fall, your contract, the contract, same time`,
});

/** Comparatives often describe a cause ("thanks to more sleep"), so verbs outrank them. */
const COMPARATIVE = /(?:er|^more|^less|^extra|^above|^below|^same|^steady|^add(?:ed)?)$/;

interface Claim extends Range {
  readonly meaning: string;
}

function directionOf(tokens: readonly Token[]): string | undefined {
  return cuesIn(tokens, CUES).find(({ meaning }) => meaning !== "none")?.meaning;
}

function weightOf(passage: Passage, cue: Cue<string>): number {
  const token = tokenAt(passage.tokens, cue.first);
  const clause = clauseOf(passage.parsed, cue.first);
  const aboutIt =
    clause.topical - Number(isMarked(token, Mark.topical)) > 0 ||
    clause.novel <= 1 ||
    tokenAt(passage.tokens, clause.first).word === "it";
  const isOutcome =
    isMarked(token, Mark.current) ||
    passage.tokens
      .slice(clause.first, Math.min(clause.last + 1, clause.first + 12))
      .some(({ word }) => word === "overall" || word === "net" || word === "then");
  return (
    (aboutIt ? 4 : 0) +
    (isOutcome ? 2 : 0) +
    (COMPARATIVE.test(token.word) ? 0 : 1) -
    (clause.link === "subordinate" ? 2 : 0)
  );
}

/** "From 70 to 62" gives a direction without naming one. */
function fromFigures(passage: Passage): Claim | undefined {
  const { tokens } = passage.parsed;
  const quantities = passage.figures.filter(isQuantity);
  const before = quantities.find(({ first }) => isMarked(tokenAt(tokens, first), Mark.former));
  const after = quantities.find(
    ({ first, type }) =>
      !isMarked(tokenAt(tokens, first), Mark.former | Mark.negated) &&
      (type === before?.type || before?.type === "number"),
  );
  if (!before || !after) return undefined;
  const meaning =
    after.value > before.value ? "increase" : after.value < before.value ? "decrease" : "unchanged";
  return {
    meaning,
    first: Math.min(before.first, after.first),
    last: Math.max(before.last, after.last),
  };
}

function fromYes(passage: Passage): Claim | undefined {
  const meaning = yesOrNo(passage) === true ? directionOf(passage.question.tokens) : undefined;
  return meaning === undefined ? undefined : { meaning, first: 0, last: 0 };
}

function gradeDirection(passage: Passage, wanted: string): Credit | undefined {
  const { tokens } = passage.parsed;
  const cues = cuesIn(tokens, CUES).filter(({ meaning }) => meaning !== "none");
  const stated = cues.filter((cue) => {
    const token = tokenAt(tokens, cue.first);
    // The "not" of "not changed" and the "up" of "up from 40" open the scopes that they stand in.
    const opensScope =
      /^(?:no|not)$/.test(token.word) ||
      (tokenAt(tokens, cue.last + 1).word === "from" &&
        !isMarked(tokenAt(tokens, cue.first - 1), Mark.negated | Mark.former));
    return (
      passage.scopeAt(cue.first) === "asserted" || (opensScope && !isMarked(token, Mark.aside))
    );
  });
  const weights = stated.map((cue) => weightOf(passage, cue));
  const best = weights.reduce((a, b) => Math.max(a, b), -Infinity);
  const claim = stated[weights.indexOf(best)] ?? fromFigures(passage) ?? fromYes(passage);
  if (claim === undefined) {
    const cue = cues.find(({ meaning }) => meaning === wanted) ?? cues[0];
    const stance = cue && passage.scopeAt(cue.first);
    return cue && stance && stance !== "asserted" ? notAsserted(passage, cue, stance) : undefined;
  }
  if (claim.meaning !== wanted) return mismatch(passage, claim, wanted);
  const contradicts = (cue: Cue<string>, index: number): boolean =>
    cue.meaning !== wanted &&
    cue.meaning !== "unchanged" &&
    cue.first > claim.last &&
    (clauseOf(passage.parsed, cue.first).link === "or" ||
      (weights[index] === best && clauseOf(passage.parsed, cue.first).novel <= 1));
  return stated.some(contradicts) ? notAsserted(passage, claim, "hedged") : match(passage, claim);
}

/** Whether something went up, went down or stayed the same. */
export const directionKind: AnswerKind = {
  id: "direction@1",
  name: "direction",
  grade(attempt) {
    const wanted = directionOf(tokenize(attempt.key.expected));
    if (wanted === undefined) {
      throw invalidKey(
        attempt.key,
        'names no direction. Write "increase", "decrease" or "unchanged"',
      );
    }
    const read = (passage: Passage): Credit | undefined => gradeDirection(passage, wanted);
    return firstGuess(attempt, read, "Does not say which way it changed.");
  },
};
