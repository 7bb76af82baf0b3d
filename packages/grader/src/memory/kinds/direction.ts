import { type CueTable, cueTable } from "../../text/cues.js";
import { isQuantity } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { isMarked, Mark, type Range, someIn, tokenAt } from "../../text/token.js";
import type { AnswerKind } from "../attempt.js";
import { answerOf, firstGuess, invalidKey, match, mismatch, notAsserted } from "../evidence.js";
import { heaviest } from "../heaviest.js";
import type { Credit } from "../pipeline.js";
import { yesOrNo } from "../statements/yes-or-no.js";

export const DIRECTION_CUES: CueTable<string> = /* @__PURE__ */ cueTable("direction", "stem", {
  increase: `increase, up, upward, upwards, rise, rose, raise, grow, growth, climb, jump, soar, surge,
    spike, boost, double, triple, quadruple, expand, gain, hike, bump, swell, swollen, balloon,
    escalate, skyrocket, rocket, uptick, lift, enlarge, extend, accelerate, higher, more, bigger,
    larger, greater, longer, faster, heavier, pricier, dearer, costlier, steeper, above, add, extra,
    put on, appreciate, more expensive, not as low, not as cheap, not as small, not as short,
    not as few, uptrend, mount, mushroom, multiply, spiral, leap, leapt, top up, inflate`,
  decrease: `decrease, down, downward, downwards, drop, fall, decline, reduce, reduction, cut, lower,
    shrink, dip, sink, sank, sunk, plunge, plummet, tumble, slide, slid, slip, halve, diminish, ease,
    slash, trim, dwindle, lessen, slow, slump, contract, lose, loss, shed, scale back, taper,
    subside, downturn, less, fewer, smaller, shorter, slower, lighter, cheaper, below, depreciate,
    less expensive, more affordable, more slowly, not as high, not as much, not as many, not as big,
    not as long, not as expensive, downtrend, tank, crash, collapse, nosedive, tail off, wane, sag,
    recede, curb, pare, downsize, discount, shorten, shave`,
  unchanged: `unchanged, same, steady, stable, constant, no change, not change, not changed, identical,
    no difference, stay flat, remain flat, stay put, hold flat, level off`,
  none: `end up, give up, set up, look up, come up, bring up, take up, sign up, follow up, show up,
    make up, sum up, catch up, up to date, write down, note down, break down, sit down, no longer,
    more than _ ago, more detail, more information, more about, any more, once more, more or less,
    the fall, last fall, this fall, your contract, the contract, same time`,
});

/** Comparatives often describe a cause ("thanks to more sleep"), so verbs outrank them. */
const COMPARATIVE = /(?:er|^more|^less|^extra|^above|^below|^same|^steady|^add(?:ed)?)$/;

/** "It was 80" and "compared with 80" both give the starting point. */
const EARLIER = Mark.former | Mark.aside;

const OUTCOME = /^(?:overall|net|then)$/;

interface Claim extends Range {
  readonly meaning: string;
}

function directionOf(passage: Passage): string | undefined {
  return passage.cues(DIRECTION_CUES).find(({ meaning }) => meaning !== "none")?.meaning;
}

/** Ranks the claims of one text: about the thing asked, then the outcome, then verbs. */
function weightOf(passage: Passage, claim: Claim): number {
  const { tokens } = passage;
  const token = tokenAt(tokens, claim.first);
  const clause = clauseOf(passage.parsed, claim.first);
  const namesTopic = clause.topical > Number(isMarked(token, Mark.topical));
  const isAboutIt = namesTopic || clause.novel <= 1 || tokenAt(tokens, clause.first).word === "it";
  const near = {
    first: Math.max(clause.first, claim.first - 4),
    last: Math.min(clause.last, claim.last + 2),
  };
  const isOutcome =
    isMarked(token, Mark.current) || someIn(tokens, near, ({ word }) => OUTCOME.test(word));
  const isReason = clause.link === "subordinate";
  return (
    (isAboutIt ? 4 : 0) +
    (isOutcome ? 2 : 0) -
    (isReason ? 2 : 0) +
    (COMPARATIVE.test(token.word) ? 0 : 1)
  );
}

/** "From 70 to 62" gives a direction without naming one. */
function fromFigures(passage: Passage): Claim | undefined {
  const { tokens } = passage.parsed;
  const quantities = passage.figures.filter(isQuantity);
  const before = quantities.find(({ first }) => isMarked(tokenAt(tokens, first), EARLIER));
  const after = quantities.find(
    ({ first, type }) =>
      !isMarked(tokenAt(tokens, first), EARLIER | Mark.negated) &&
      (type === before?.type || type === "number" || before?.type === "number"),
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
  const meaning = yesOrNo(passage) === true ? directionOf(passage.asked) : undefined;
  return meaning === undefined ? undefined : { meaning, first: 0, last: 0 };
}

function gradeDirection(passage: Passage, wanted: string): Credit | undefined {
  const { tokens } = passage.parsed;
  const cues = passage.cues(DIRECTION_CUES).filter(({ meaning }) => meaning !== "none");
  // The "not" of "not changed" and the "up" of "up from 40" open the scopes that they stand in.
  const stated = cues.filter(
    ({ first }) =>
      passage.scopeAt(first) === "asserted" || isMarked(tokenAt(tokens, first), Mark.opener),
  );
  const claim =
    heaviest(stated, (cue) => weightOf(passage, cue)) ?? fromFigures(passage) ?? fromYes(passage);
  if (claim === undefined) {
    const [cue] = cues;
    const scope = cue && passage.scopeAt(cue.first);
    return cue && scope && scope !== "asserted" ? notAsserted(passage, cue, scope) : undefined;
  }
  if (claim.meaning !== wanted) return mismatch(passage, claim, wanted);
  const weight = weightOf(passage, claim);
  const contradicts = (other: Claim): boolean => {
    if (other.meaning === wanted || other.meaning === "unchanged") return false;
    const { link, novel } = clauseOf(passage.parsed, Math.max(other.first, claim.first));
    return link === "or" || (novel <= 2 && weightOf(passage, other) === weight);
  };
  return stated.some(contradicts) ? notAsserted(passage, claim, "hedged") : match(passage, claim);
}

/** Whether something went up, went down or stayed the same. */
export const directionKind: AnswerKind = {
  id: "direction@1",
  name: "direction",
  grade(attempt) {
    const wanted = directionOf(answerOf(attempt).readAlike(attempt.key.expected));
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
