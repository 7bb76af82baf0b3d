// From shared weight to a score. Changing a constant here makes a new algorithm version.
import { pow, round6 } from "@tallyproof/core";
import type { Algorithm } from "./algorithms.js";
import { type Measured, thinSide, type TooLittleEvidence } from "./comparison.js";
import { FLOW, PASSAGES, PHRASES, STRUCTURE } from "./features.js";
import { FULL_WEIGHT, type Summary } from "./profile.js";

/** Fewer features than this, about three statements, are too little evidence. */
const FEWEST_FEATURES = 32;
/** At this many features, about 25 lines, a program gets half the allowance for shortness. */
const HALF_ALLOWANCE = 375;
/** From about this many features, 100 lines, data flow can convict without the other views. */
const LONG_PROGRAM = 1500;
const FLOW_ALONE = 0.8;

/**
 * `longShare` is a view's part in the score of a long program. `evenOddsAt` is the size, in
 * features, at which unrelated code holds half of any program's features by chance.
 */
const VIEWS = [
  { view: PHRASES, longShare: 0, evenOddsAt: 6e3 },
  { view: PASSAGES, longShare: 0.25, evenOddsAt: 8e4 },
  { view: STRUCTURE, longShare: 0.5, evenOddsAt: 1e6 },
  { view: FLOW, longShare: 0.25, evenOddsAt: 3e6 },
] as const;

/** Overlap and the score that it maps to, with straight lines between. `needed` scores 0.7. */
function scaleOf(needed: number): readonly (readonly [number, number])[] {
  return [
    [0.2, 0.2],
    [needed, 0.7],
    [0.85 + (needed - 0.48) * (0.15 / 0.52), 0.97],
    [1, 1],
  ];
}

/** Scores a pair from the weight that it shares in each view. The order of the two is immaterial. */
export function scorePair(
  a: Summary,
  b: Summary,
  shared: Float64Array,
  algorithm: Algorithm,
): Measured | TooLittleEvidence {
  const exactDuplicate = a.contentHash !== null && a.contentHash === b.contentHash;
  const side = thinSide(a.featureCount < FEWEST_FEATURES, b.featureCount < FEWEST_FEATURES);
  if (side) return { kind: "too-little-evidence", side, exactDuplicate };
  return {
    kind: "measured",
    score: exactDuplicate ? 1 : round6(scoreOf(a, b, shared, algorithm)),
    containment: { aInB: containment(a, shared), bInA: containment(b, shared) },
    exactDuplicate,
  };
}

function scoreOf(
  a: Summary,
  b: Summary,
  shared: Float64Array,
  { shortProgram, longOverlap, shortOverlap }: Algorithm,
): number {
  const size = Math.min(a.featureCount, b.featureCount);
  const length = rise(size, shortProgram);
  const matched = overlap(a, b, shared, length, (ratio) => sizeDiscount(ratio, length));
  const plain = onScale(matched, longOverlap);
  if (shortOverlap === longOverlap) return plain;
  // A small task has few good solutions, so honest ones overlap.
  const allowance = (shortOverlap - longOverlap) * (1 - rise(size, HALF_ALLOWANCE));
  const allowed = onScale(matched, longOverlap + allowance);
  // Padding must not earn the allowance: a program found nearly whole in another gets none.
  const whole = onScale(
    overlap(a, b, shared, length, () => 1),
    shortOverlap,
  );
  return Math.max(allowed, Math.min(plain, whole));
}

/** How much of the smaller side is in the larger, beyond chance. */
function overlap(
  a: Summary,
  b: Summary,
  shared: Float64Array,
  length: number,
  discountOf: (sizeRatio: number) => number,
): number {
  const size = Math.min(a.featureCount, b.featureCount);
  let blend = 0;
  let shares = 0;
  let flow = 0;
  for (const { view, longShare, evenOddsAt } of VIEWS) {
    const [inA, inB] = [a.totals[view] ?? 0, b.totals[view] ?? 0];
    const [smaller, larger] = [Math.min(inA, inB), Math.max(inA, inB)];
    if (smaller === 0) continue;
    const beyondChance = shareBeyondChance(shared[view] ?? 0, smaller, larger, evenOddsAt);
    const found = beyondChance && beyondChance * discountOf(smaller / larger);
    const share = view === PHRASES ? 1 - length : length * longShare;
    blend += share * found;
    shares += share;
    if (view === FLOW) flow = found;
  }
  return Math.max(shares && blend / shares, FLOW_ALONE * rise(size, LONG_PROGRAM) * flow);
}

/**
 * A few lines fit inside anything, so a short program must match in size too. A long one found
 * inside another is a copy however much padding surrounds it, and loses a fifth at most.
 */
function sizeDiscount(ratio: number, length: number): number {
  return pow(Math.max(ratio, length / 10), 0.1 + 0.3 * (1 - length));
}

/** Rises smoothly from 0 to 1, passing one half where `size` is `middle`. */
function rise(size: number, middle: number): number {
  return 1 / (1 + pow(middle / size, 4));
}

function onScale(value: number, needed: number): number {
  let [fromValue, fromScore] = [0, 0];
  for (const [toValue, toScore] of scaleOf(needed)) {
    const along = (value - fromValue) / (toValue - fromValue);
    if (along <= 1) return fromScore + along * (toScore - fromScore);
    [fromValue, fromScore] = [toValue, toScore];
  }
  return 1;
}

/** The plain share of one side's weight that the other has. Phrases are too common to count. */
function containment({ totals }: Summary, shared: Float64Array): number {
  const longViews = (weights: ArrayLike<number>): number =>
    (weights[PASSAGES] ?? 0) + (weights[STRUCTURE] ?? 0) + (weights[FLOW] ?? 0);
  return round6(longViews(shared) / Math.max(1, longViews(totals)));
}

function shareBeyondChance(
  shared: number,
  smaller: number,
  larger: number,
  evenOddsAt: number,
): number {
  const chanceOdds = Math.sqrt(larger / FULL_WEIGHT / evenOddsAt);
  return Math.max(0, 1 - (1 - shared / smaller) * (1 + chanceOdds));
}

/** An overlap below which no pair scores `minScore`, with room for rounding. */
export function leastOverlapFor(minScore: number, { longOverlap }: Algorithm): number {
  let [fromValue, fromScore] = [0, 0];
  for (const [toValue, toScore] of scaleOf(longOverlap)) {
    const along = (minScore - fromScore) / (toScore - fromScore);
    if (along <= 1) return fromValue + along * (toValue - fromValue) - 1e-5;
    [fromValue, fromScore] = [toValue, toScore];
  }
  return 0;
}

/** How far a program counts as long, from 0 to 1. A pair is as long as its shorter side. */
export function lengthOf({ featureCount }: Summary, { shortProgram }: Algorithm): number {
  return rise(featureCount, shortProgram);
}

/**
 * The most that a pair's overlap can be, found far more quickly than its score: discounts and the
 * allowance only lower it.
 *
 * @param first Where the pair's weights begin in `shared`, and its other side's in `totals`.
 */
export function mostOverlap(
  query: Summary,
  totals: readonly number[],
  shared: Float64Array,
  first: number,
  length: number,
): number {
  let blend = 0;
  let shares = 0;
  let flow = 0;
  for (const { view, longShare, evenOddsAt } of VIEWS) {
    const inA = query.totals[view] ?? 0;
    const inB = totals[first + view] ?? 0;
    if (inA === 0 || inB === 0) continue;
    const weight = shared[first + view] ?? 0;
    const found = shareBeyondChance(weight, Math.min(inA, inB), Math.max(inA, inB), evenOddsAt);
    const share = view === PHRASES ? 1 - length : length * longShare;
    blend += share * found;
    shares += share;
    if (view === FLOW) flow = found;
  }
  return Math.max(shares && blend / shares, FLOW_ALONE * flow);
}
