import { blend, div, fromU16, mul, normalise, ONE, toU16 } from "./fixed-point.js";
import type { Epoch } from "./input.js";
import type { SparseRow } from "./types.js";
import type { Validator } from "./validators.js";

/** What a rule for bonds gives. */
export interface Bonding {
  /** By uid, normalised. */
  readonly dividends: Float64Array;
  /** The row to store for a validator that keeps its permit. */
  storedRow(validator: Validator): SparseRow;
}

/** The original rule: bonds are each validator's share of a miner, and follow stake × weight. */
export function originalBonds(
  validators: readonly Validator[],
  incentive: Float64Array,
  epoch: Epoch,
): Bonding {
  const { size } = epoch;
  const rate = fixedRate(epoch);
  for (const { stake, weights } of validators) scale(weights, stake);
  const oldTotals = columnTotals(validators, "bonds", size);
  const boughtTotals = columnTotals(validators, "weights", size);
  for (const { weights, bonds } of validators) {
    for (let miner = 0; miner < size; miner++) {
      const old = div(bonds[miner] ?? 0, oldTotals[miner] ?? 0);
      bonds[miner] = blend(old, div(weights[miner] ?? 0, boughtTotals[miner] ?? 0), rate);
    }
  }

  const totals = columnTotals(validators, "bonds", size);
  const earnings = new Float64Array(size);
  for (const { uid, bonds } of validators) earnings[uid] = earned(bonds, totals, incentive);
  // The largest holder of each miner is stored as 65535.
  const largest = columnMaxima(validators, size).map((bond, uid) => div(bond, totals[uid] ?? 0));
  const stored = (bond: number, miner: number): number =>
    toU16(div(div(bond, totals[miner] ?? 0), largest[miner] ?? 0));
  return { dividends: normalise(earnings), storedRow: ({ bonds }) => ascendingRow(bonds, stored) };
}

/** Yuma 3: bonds follow weight alone, and stake comes in only at the end. */
export function yuma3Bonds(
  validators: readonly Validator[],
  incentive: Float64Array,
  epoch: Epoch,
): Bonding {
  const rate = fixedRate(epoch);
  for (const { weights, bonds } of validators) {
    for (let miner = 0; miner < epoch.size; miner++) {
      bonds[miner] = blend(fromU16(bonds[miner] ?? 0), weights[miner] ?? 0, rate);
    }
  }
  return {
    dividends: yuma3Dividends(validators, incentive),
    storedRow: ({ bonds }) => ascendingRow(bonds, toU16),
  };
}

/** Dividends from the validators' new bonds. */
export function yuma3Dividends(
  validators: readonly Validator[],
  incentive: Float64Array,
): Float64Array {
  const totals = columnTotals(validators, "bonds", incentive.length);
  const earnings = new Float64Array(incentive.length);
  for (const { uid, stake, bonds } of validators) {
    earnings[uid] = mul(earned(bonds, totals, incentive), stake);
  }
  return normalise(earnings);
}

function fixedRate({ params }: Epoch): number {
  return ONE - div(params.bondsMovingAverage, 1_000_000);
}

/** A validator's share of each miner's bonds, times that miner's incentive. */
function earned(bonds: Float64Array, totals: Float64Array, incentive: Float64Array): number {
  let result = 0;
  for (let miner = 0; miner < bonds.length; miner++) {
    const bond = bonds[miner] ?? 0;
    if (bond > 0) result += mul(div(bond, totals[miner] ?? 0), incentive[miner] ?? 0);
  }
  return result;
}

function scale(row: Float64Array, factor: number): void {
  for (let miner = 0; miner < row.length; miner++) row[miner] = mul(row[miner] ?? 0, factor);
}

function columnTotals(
  validators: readonly Validator[],
  matrix: "weights" | "bonds",
  size: number,
): Float64Array {
  const totals = new Float64Array(size);
  for (const { [matrix]: row } of validators) {
    for (let uid = 0; uid < size; uid++) totals[uid] = (totals[uid] ?? 0) + (row[uid] ?? 0);
  }
  return totals;
}

function columnMaxima(validators: readonly Validator[], size: number): Float64Array {
  const maxima = new Float64Array(size);
  for (const { bonds } of validators) {
    for (let uid = 0; uid < size; uid++) maxima[uid] = Math.max(maxima[uid] ?? 0, bonds[uid] ?? 0);
  }
  return maxima;
}

/** A bond above 0 is stored even if its u16 is 0. */
function ascendingRow(
  bonds: Float64Array,
  stored: (bond: number, miner: number) => number,
): SparseRow {
  const row: [number, number][] = [];
  for (let miner = 0; miner < bonds.length; miner++) {
    const bond = bonds[miner] ?? 0;
    if (bond > 0) row.push([miner, stored(bond, miner)]);
  }
  return row;
}
