import type { YumaParams } from "../../src/yuma/types.js";

/** A real number x is the integer x·U. */
export const U = 1n << 32n;

export type Vector = readonly bigint[];
/** A sparse row, by uid, in the chain's order. */
export type Row = ReadonlyMap<number, bigint>;

export const mul = (a: bigint, b: bigint): bigint => (a * b) >> 32n;
export const div = (a: bigint, b: bigint): bigint => (b === 0n ? 0n : (a << 32n) / b);
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const frac = (value: number | bigint): bigint => (BigInt(value) << 32n) / 65535n;
export const u16 = (x: bigint): number => Number(min(65535n, (x * 65535n) >> 32n));
export const at = (vector: Vector, index: number): bigint => vector[index] ?? 0n;

export function sum(values: Iterable<bigint>): bigint {
  let total = 0n;
  for (const value of values) total += value;
  return total;
}

export function norm(vector: Vector): Vector {
  const total = sum(vector);
  return vector.map((x) => div(x, total));
}

export function mapRow(row: Row, f: (x: bigint, j: number) => bigint): Row {
  const mapped = new Map<number, bigint>();
  row.forEach((x, j) => mapped.set(j, f(x, j)));
  return mapped;
}

export function foldColumns(rows: readonly Row[], f: (a: bigint, x: bigint) => bigint): Vector {
  const columns = rows.map(() => 0n);
  for (const row of rows) row.forEach((x, j) => (columns[j] = f(at(columns, j), x)));
  return columns;
}

export function colnorm(rows: readonly Row[]): Row[] {
  const totals = foldColumns(rows, (a, x) => a + x);
  return rows.map((row) => mapRow(row, (x, j) => div(x, at(totals, j))));
}

export function exp(x: bigint): bigint {
  if (x === U) return 11674931200n;
  const size = min(x < 0n ? -x : x, 20n * U);
  let term = size;
  let series = U + term;
  for (let m = 2n; m <= 31n; m++) {
    term = mul(term, size) / m;
    series += term;
  }
  return x < 0n ? div(U, series) : series;
}

/** The largest value with kappa of the stake at or above it, or else the smallest. */
export function median(votes: readonly { value: bigint; stake: bigint }[], kappa: bigint): bigint {
  const descending = votes.toSorted((a, b) => (a.value > b.value ? -1 : a.value < b.value ? 1 : 0));
  let behind = 0n;
  for (const { value, stake } of descending) {
    behind += stake;
    if (behind >= kappa) return value;
  }
  return descending.at(-1)?.value ?? 0n;
}

/** The rate of a bond c with weight w, for a miner with consensus k. */
export function liquidRate(w: bigint, c: bigint, k: bigint, params: YumaParams): bigint {
  const d = min(U, max(0n, w >= c ? w - k : c - w));
  const x = mul((-BigInt(params.alphaSigmoidSteepness) * U) / 100n, d - U / 2n);
  const low = frac(params.alphaLow);
  return low + mul(div(U, U + exp(x)), frac(params.alphaHigh) - low);
}
