import { fromU16, mul, normalise } from "./fixed-point.js";
import type { Epoch } from "./input.js";
import type { Validator } from "./validators.js";
import { weightedMedian } from "./weighted-median.js";

/** For each uid, the weight that kappa of the active stake stands behind. */
export function consensusOf(validators: readonly Validator[], epoch: Epoch): Float64Array {
  const voters = validators.filter(({ stake }) => stake > 0);
  const rows = voters.map(({ weights }) => weights);
  // The chain normalises the active stake a second time, for this step only.
  const stakes = normalise(new Float64Array(voters.map(({ stake }) => stake)));
  const kappa = fromU16(epoch.params.kappa);

  const consensus = new Float64Array(epoch.size);
  const column = new Float64Array(rows.length);
  const columnStakes = new Float64Array(rows.length);
  for (let uid = 0; uid < epoch.size; uid++) {
    for (let row = 0; row < rows.length; row++) column[row] = rows[row]?.[uid] ?? 0;
    columnStakes.set(stakes);
    consensus[uid] = weightedMedian(column, columnStakes, kappa);
  }
  return consensus;
}

/**
 * Cuts each weight down to the consensus, and adds up what is left by validator (trust) and by
 * miner (incentive). Each validator's `weights` become those that its bonds move towards.
 */
export function clip(
  validators: readonly Validator[],
  consensus: Float64Array,
  { size, params }: Epoch,
): { trust: Float64Array; incentive: Float64Array } {
  const penalty = fromU16(params.bondsPenalty);
  const trust = new Float64Array(size);
  const support = new Float64Array(size);
  for (const { uid, stake, weights } of validators) {
    let kept = 0;
    for (let miner = 0; miner < size; miner++) {
      const weight = weights[miner] ?? 0;
      if (weight === 0) continue;
      const clipped = Math.min(weight, consensus[miner] ?? 0);
      kept += clipped;
      support[miner] = (support[miner] ?? 0) + mul(stake, clipped);
      weights[miner] = weight + mul(penalty, clipped - weight);
    }
    trust[uid] = kept;
  }
  return { trust, incentive: normalise(support) };
}
