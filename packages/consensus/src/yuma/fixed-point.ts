// The chain holds a real number x as the integer x·2³². Such integers fit a double exactly, but
// their products do not. So each operation is done in doubles, rounded once, and then mended.
//
// Rounding is monotonic and integers are exact, so the floor of the rounded result is wrong only
// if it was rounded up onto an integer. The exact remainder is then a small negative number, and
// its sign can be read from its low 32 bits, which Math.imul gives.

/** 1 in 32.32 fixed point. */
export const ONE = 4_294_967_296;
export const U16_MAX = 65_535;

const ULP = 1 / ONE;

/** The product, rounded down. Exact while it is below 2⁵² in size. */
export function mul(a: number, b: number): number {
  const rounded = a * b * ULP;
  const floor = Math.floor(rounded);
  return floor === rounded && Math.imul(a, b) < 0 ? floor - 1 : floor;
}

/** The quotient of `a` ≥ 0 and `b` ≥ 0, rounded down, or 0 if `b` is 0. Exact below 2⁵². */
export function div(a: number, b: number): number {
  if (b === 0) return 0;
  const rounded = (a * ONE) / b;
  const floor = Math.floor(rounded);
  return floor === rounded && Math.imul(floor, b) > 0 ? floor - 1 : floor;
}

/** A u16 read as a share of 65535. */
export function fromU16(value: number): number {
  return Math.floor((value * ONE) / U16_MAX);
}

/** A share as a u16, rounded down. */
export function toU16(share: number): number {
  return Math.min(U16_MAX, Math.floor(share * U16_MAX * ULP)) | 0;
}

/** The exact sum. */
export function total(values: Float64Array): number {
  let result = 0;
  for (const value of values) result += value;
  return result;
}

/** Each value over the sum. Zeros stay zeros. The result usually sums to a little under 1. */
export function normalise(values: Float64Array): Float64Array {
  const whole = total(values);
  return values.map((value) => div(value, whole));
}

/** Moves from `from` towards `to` by the share `rate`, rounding each part on its own. */
export function blend(from: number, to: number, rate: number): number {
  return mul(rate, to) + mul(ONE - rate, from);
}
