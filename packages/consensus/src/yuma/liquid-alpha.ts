import { clamp } from "@tallyproof/core/internal";
import { type Bonding, yuma3Dividends } from "./bonds.js";
import { fallingSigmoid } from "./exp.js";
import { blend, fromU16, mul, ONE, toU16, U16_MAX } from "./fixed-point.js";
import type { Epoch } from "./input.js";
import type { SparseRow, YumaParams } from "./types.js";
import type { Validator } from "./validators.js";

/** The rate at which one bond moves, from its weight, its size and the miner's consensus. */
export type LiquidRate = (weight: number, bond: number, consensus: number) => number;

/** A bond moves faster the further its weight is above the consensus, or below the bond. */
export function liquidRate(
  params: Pick<YumaParams, "alphaLow" | "alphaHigh" | "alphaSigmoidSteepness">,
): LiquidRate {
  const low = fromU16(params.alphaLow);
  const range = fromU16(params.alphaHigh) - low;
  const slope = Math.trunc((-params.alphaSigmoidSteepness * ONE) / 100);
  const sigmoid = fallingSigmoid();
  return (weight, bond, consensus) => {
    const distance = clamp(weight >= bond ? weight - consensus : bond - weight, 0, ONE);
    return low + mul(sigmoid(mul(slope, distance - ONE / 2)), range);
  };
}

/** The consensus that liquid alpha measures from, or nothing if liquid alpha does not apply. */
export function liquidReference(consensus: Float64Array, epoch: Epoch): Float64Array | undefined {
  const { previousConsensus, params } = epoch;
  if (!params.yuma3 || !params.liquidAlpha) return undefined;
  const mode = params.consensusMode;
  const looksBack = mode === "previous" || (mode === "auto" && params.bondsPenalty === U16_MAX);
  const reference =
    looksBack && previousConsensus.length > 0
      ? consensus.map((_, uid) => fromU16(previousConsensus[uid] ?? 0))
      : consensus;
  return reference.some((value) => value > 0) ? reference : undefined;
}

/** What {@link liquidBonds} needs of the epoch so far. */
export interface LiquidInput {
  readonly consensus: Float64Array;
  readonly reference: Float64Array;
  readonly incentive: Float64Array;
}

/**
 * Yuma 3 with a rate for each bond. The chain walks its sparse rows here, so a bond with no listed
 * weight is lost at once, and an entry that follows a higher uid reads as 0 in the rate.
 */
export function liquidBonds(
  validators: readonly Validator[],
  { consensus, reference, incentive }: LiquidInput,
  { size, params }: Epoch,
): Bonding {
  const rateOf = liquidRate(params);
  const rows = new Map<Validator, SparseRow>();
  const old = new Float64Array(size);
  const oldInRate = new Float64Array(size);
  for (const validator of validators) {
    const { weights, bonds } = validator;
    old.set(bonds);
    bonds.fill(0);
    spreadInOrder(validator.listedBonds, oldInRate);

    const row: [number, number][] = [];
    let highest = -1;
    for (const miner of listedMiners(validator, consensus, params.bondsPenalty)) {
      highest = Math.max(highest, miner);
      const weight = weights[miner] ?? 0;
      const weightInRate = miner === highest ? weight : 0;
      const rate = rateOf(weightInRate, oldInRate[miner] ?? 0, reference[miner] ?? 0);
      const bond = Math.min(ONE, blend(fromU16(old[miner] ?? 0), weight, rate));
      bonds[miner] = bond;
      if (bond > 0) row.push([miner, toU16(bond)]);
    }
    rows.set(validator, row);
  }
  return {
    dividends: yuma3Dividends(validators, incentive),
    storedRow: (validator) => rows.get(validator) ?? [],
  };
}

/** Writes the bonds that follow no higher uid, and 0 for all others. */
function spreadInOrder(row: SparseRow, into: Float64Array): void {
  into.fill(0);
  let highest = -1;
  for (const entry of row) {
    highest = Math.max(highest, entry[0]);
    if (entry[0] === highest) into[highest] = fromU16(entry[1]);
  }
}

/** The entries of the chain's sparse row of weights for bonds, in its order. */
function listedMiners(validator: Validator, consensus: Float64Array, penalty: number): number[] {
  const { listedWeights, weights } = validator;
  const miners = listedWeights.map((entry) => entry[0]);
  if (penalty === 0) return miners;
  if (penalty === U16_MAX) {
    return miners.filter(
      (miner, index) => consensus[miner] !== 0 || listedWeights[index]?.[1] === 0,
    );
  }
  return miners.filter((miner) => weights[miner] !== 0).sort((a, b) => a - b);
}
