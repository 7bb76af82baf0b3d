// Engines round Math.exp, Math.log and Math.pow differently. These use only + - * /, which
// IEEE 754 fixes to the bit. exp and log are within about one unit in the last place.

// ln 2 in two parts. The low bits of the first are zero, so multiplying it by an exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const SQRT2 = 1.4142135623730951;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
const EXPONENT_BIAS = 1023;

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** 2 to the power of a whole number from -1022 to 1023. */
function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + EXPONENT_BIAS) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** e to the power of `x`, with the same bits on every engine. */
export function exp(x: number): number {
  if (Number.isNaN(x)) return NaN;
  if (x > 710) return Infinity;
  if (x < -746) return 0;
  const doublings = Math.round(x / LN2_HIGH);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  let tail = 1;
  for (let term = 15; term >= 3; term--) tail = 1 + (rest / term) * tail;
  const expRest = 1 + (rest + 0.5 * rest * rest * tail);
  // In two steps, because 2^doublings alone can be out of range when the product is not.
  const half = doublings >> 1;
  return expRest * powerOfTwo(half) * powerOfTwo(doublings - half);
}

/** The natural logarithm, with the same bits on every engine. */
export function log(x: number): number {
  if (x === 0) return -Infinity;
  if (!(x > 0)) return NaN;
  if (x === Infinity) return x;
  const shift = x < SMALLEST_NORMAL ? 54 : 0;
  bits.setFloat64(0, x * powerOfTwo(shift));
  const high = bits.getUint32(0);
  bits.setUint32(0, (high & 0xfffff) | (EXPONENT_BIAS << 20));
  const fold = bits.getFloat64(0) > SQRT2 ? 1 : 0;
  const exponent = (high >>> 20) - EXPONENT_BIAS - shift + fold;

  // ln(1 + f) = 2 atanh(s), rearranged so that the exact f carries most of the result.
  const f = bits.getFloat64(0) / (1 + fold) - 1;
  const s = f / (2 + f);
  let series = 0;
  for (let odd = 25; odd >= 3; odd -= 2) series = s * s * (2 / odd + series);
  return exponent * LN2_HIGH + (f - (s * (f - series) - exponent * LN2_LOW));
}

/** ln(1 + x), accurate for small `x` too, with the same bits on every engine. */
export function log1p(x: number): number {
  const rounded = 1 + x;
  if (rounded === 1 || x === Infinity) return x;
  return log(rounded) * (x / (rounded - 1));
}

/** `base` to the power of `exponent`, with the same bits on every engine. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent) || Math.abs(exponent) > 1024) return exp(exponent * log(base));
  let result = 1;
  let square = base;
  for (let rest = Math.abs(exponent); rest > 0; rest >>= 1) {
    if (rest & 1) result *= square;
    square *= square;
  }
  return exponent < 0 ? 1 / result : result;
}

/** Limits `value` to the range from `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** Rounds to six decimals, halves upward: the precision of every published score. */
export function round6(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}
