import { div, mul, ONE } from "./fixed-point.js";

// The chain's exp is a Taylor series cut off after 31 terms, not the true function.
const TERMS = 31;
const LIMIT = 20 * ONE;
// It has a constant for exp(1), with only 23 fractional bits.
const E = 11_674_931_200;
// Up to here every term and product of the series is exact in doubles.
const DOUBLES_SUFFICE = 13 * ONE;
const ONE_SQUARED = 1n << 64n;

/** The chain's exp of a 32.32 number. */
export function chainExp(x: number): bigint {
  if (Math.abs(x) <= DOUBLES_SUFFICE) return BigInt(smallExp(x));
  const size = BigInt(Math.min(Math.abs(x), LIMIT));
  let term = size;
  let series = BigInt(ONE) + term;
  for (let index = 2n; index <= TERMS; index++) {
    term = ((term * size) >> 32n) / index;
    series += term;
  }
  return x < 0 ? ONE_SQUARED / series : series;
}

function smallExp(x: number): number {
  if (x === ONE) return E;
  const size = Math.abs(x);
  let term = size;
  let series = ONE + term;
  for (let index = 2; index <= TERMS && term > 0; index++) {
    term = Math.floor(mul(term, size) / index);
    series += term;
  }
  return x < 0 ? div(ONE, series) : series;
}

/** Makes the function 1 / (1 + exp x). It remembers the far values, which need big integers. */
export function fallingSigmoid(): (x: number) => number {
  const far = new Map<number, number>();
  return (x) => {
    if (Math.abs(x) <= DOUBLES_SUFFICE) return div(ONE, ONE + smallExp(x));
    const clamped = Math.max(-LIMIT, Math.min(LIMIT, x));
    const value = far.get(clamped) ?? Number(ONE_SQUARED / (BigInt(ONE) + chainExp(clamped)));
    far.set(clamped, value);
    return value;
  };
}
