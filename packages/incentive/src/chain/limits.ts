import { sum } from "@tallyproof/core";
import { checkKind, checkNumber, checkOptions } from "@tallyproof/core/internal";
import { U16_MAX, U16_RANGE } from "./u16.js";

/** A subnet's limits on one validator's weights. */
export interface WeightLimits {
  /** The least number of uids that get a weight. Default 1. */
  readonly minAllowedWeights?: number;
  /** The largest share that one uid may get. Default 1. */
  readonly maxWeightLimit?: number;
  /** The lowest weights are left out up to this quantile, a u16. Default 0. */
  readonly excludeQuantile?: number;
}

/** Shares that sum to 1, by ascending uid. */
export interface LimitedWeights {
  readonly uids: readonly number[];
  readonly shares: readonly number[];
}

const PADDING = 1e-5;
const EPSILON = 1e-7;

/**
 * Fits weights to a subnet's limits, as the SDK's `process_weights` does: too few are padded, the
 * lowest may be left out, and the largest are capped.
 *
 * @param weights One for every uid of the subnet.
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function limitWeights(
  weights: readonly number[],
  limits: WeightLimits = {},
): LimitedWeights {
  const {
    minAllowedWeights = 1,
    maxWeightLimit = 1,
    excludeQuantile = 0,
  } = checkOptions("limits", limits);
  checkKind("weights", weights, "a list");
  checkNumber("minAllowedWeights", minAllowedWeights, U16_RANGE);
  checkNumber("maxWeightLimit", maxWeightLimit, { min: 0, max: 1 });
  checkNumber("excludeQuantile", excludeQuantile, U16_RANGE);
  for (const [uid, weight] of weights.entries()) checkNumber(`weights[${uid}]`, weight);

  const everyone = [...weights.keys()];
  const positive = weights.filter((weight) => weight > 0);
  if (positive.length === 0 || weights.length < minAllowedWeights) {
    return { uids: everyone, shares: weights.map(() => 1 / weights.length) };
  }
  if (positive.length < minAllowedWeights) {
    const padded = weights.map((weight) => PADDING + Math.max(0, weight));
    return { uids: everyone, shares: capped(padded, maxWeightLimit) };
  }
  const spare = (positive.length - minAllowedWeights) / positive.length;
  const least = quantile(positive, Math.min(excludeQuantile / U16_MAX, spare));
  const kept = weights.filter((weight) => weight >= least);
  const uids = everyone.filter((uid) => (weights[uid] ?? 0) >= least);
  return { uids, shares: capped(kept, maxWeightLimit) };
}

function quantile(values: readonly number[], share: number): number {
  const position = share * (values.length - 1);
  const below = Math.floor(position);
  const [low = 0, high = low] = values.toSorted((a, b) => a - b).slice(below);
  return low + (high - low) * (position - below);
}

function scaled(values: readonly number[]): number[] {
  const total = sum(values);
  return values.map((value) => value / total);
}

/** Cuts the largest values to the level at which each is `limit` of the new total. */
function capped(values: readonly number[], limit: number): number[] {
  const count = values.length;
  if (count * limit <= 1) return values.map(() => 1 / count);
  const shares = scaled(values);
  if (shares.every((share) => share <= limit)) return shares;

  const sorted = shares.toSorted((a, b) => a - b);
  let prefix = 0;
  let uncut = 0;
  for (const [index, share] of sorted.entries()) {
    prefix += share;
    if (share / ((count - index - 1) * share + prefix + EPSILON) < limit) uncut++;
  }
  const level = (limit * sum(sorted.slice(0, uncut)) - EPSILON) / (1 - limit * (count - uncut));
  return scaled(shares.map((share) => Math.min(share, level)));
}
