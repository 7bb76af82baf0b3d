// A set of features is a sorted Uint32Array with no value twice. In JSON it is one string.
import { decodeText } from "@tallyproof/core";
import * as z from "zod";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const DIGIT_CODES = /* @__PURE__ */ Uint8Array.from(DIGITS, (digit) => digit.charCodeAt(0));
const DIGIT_VALUES = /* @__PURE__ */ Int8Array.from({ length: 128 }, (_, code) =>
  DIGITS.indexOf(String.fromCharCode(code)),
);
const MORE = 32;
const MOST_DIGITS = 7;
const RADIX_BITS = 11;
const RADIX = 2048;

/** Sorts `values` and drops repeats. It uses `values` as working space. */
export function toSet(values: Uint32Array): Uint32Array {
  radixSort(values);
  let size = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0;
    if (size === 0 || value !== values[size - 1]) values[size++] = value;
  }
  return values.slice(0, size);
}

/** Several times faster than the built-in sort, which would take most of a fingerprint's time. */
export function radixSort(values: Uint32Array): void {
  const spare = new Uint32Array(values.length);
  const [low, middle, high] = digitStarts(values);
  sortByDigit(values, spare, low, 0);
  sortByDigit(spare, values, middle, RADIX_BITS);
  sortByDigit(values, spare, high, 2 * RADIX_BITS);
  values.set(spare);
}

/** For each of a value's three digits, where the values with each digit start once sorted by it. */
function digitStarts(values: Uint32Array): [Int32Array, Int32Array, Int32Array] {
  const counts = new Int32Array(3 * RADIX);
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0;
    const low = value & (RADIX - 1);
    const middle = RADIX + ((value >>> RADIX_BITS) & (RADIX - 1));
    const high = 2 * RADIX + (value >>> (2 * RADIX_BITS));
    counts[low] = (counts[low] ?? 0) + 1;
    counts[middle] = (counts[middle] ?? 0) + 1;
    counts[high] = (counts[high] ?? 0) + 1;
  }
  for (let slot = 0, start = 0; slot < counts.length; slot++) {
    if (slot % RADIX === 0) start = 0;
    const count = counts[slot] ?? 0;
    counts[slot] = start;
    start += count;
  }
  return [counts.subarray(0, RADIX), counts.subarray(RADIX, 2 * RADIX), counts.subarray(2 * RADIX)];
}

function sortByDigit(from: Uint32Array, to: Uint32Array, starts: Int32Array, shift: number): void {
  for (let index = 0; index < from.length; index++) {
    const value = from[index] ?? 0;
    const digit = (value >>> shift) & (RADIX - 1);
    const place = starts[digit] ?? 0;
    to[place] = value;
    starts[digit] = place + 1;
  }
}

/** All the values of `sets` in one array, repeats included. */
export function concat(sets: readonly Uint32Array[]): Uint32Array {
  const all = new Uint32Array(sets.reduce((length, set) => length + set.length, 0));
  let length = 0;
  for (const set of sets) {
    all.set(set, length);
    length += set.length;
  }
  return all;
}

/** The first place from `from` on that holds `value` or more. Near places are found fastest. */
export function seek(sorted: Uint32Array, value: number, from: number): number {
  let low = from;
  let high = from;
  for (let step = 1; high < sorted.length && (sorted[high] ?? 0) < value; step *= 2) {
    low = high + 1;
    high += step;
  }
  high = Math.min(high, sorted.length);
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The members of `set` that are not in `unwanted`. */
export function without(set: Uint32Array, unwanted: Uint32Array): Uint32Array {
  if (unwanted.length === 0) return set;
  let place = 0;
  return set.filter((value) => {
    place = seek(unwanted, value, place);
    return unwanted[place] !== value;
  });
}

/** Writes the gaps between members in URL-safe base 64: five bits a digit, and one for "more". */
export function packSet(set: Uint32Array): string {
  const codes = new Uint8Array(set.length * MOST_DIGITS);
  let length = 0;
  let previous = -1;
  for (let index = 0; index < set.length; index++) {
    const value = set[index] ?? 0;
    let gap = value - previous - 1;
    for (; gap >= MORE; gap >>>= 5) codes[length++] = DIGIT_CODES[MORE | (gap & 31)] ?? 0;
    codes[length++] = DIGIT_CODES[gap] ?? 0;
    previous = value;
  }
  return decodeText(codes.subarray(0, length));
}

/** Reads what {@link packSet} wrote. Any other text gives `undefined`. */
function tryUnpackSet(text: string): Uint32Array | undefined {
  const set = new Uint32Array(text.length);
  let size = 0;
  let value = 0;
  let scale = 1;
  for (let index = 0; index < text.length; index++) {
    const digit = DIGIT_VALUES[text.charCodeAt(index)] ?? -1;
    value += (digit & 31) * scale;
    if (digit < 0 || (digit === 0 && scale > 1) || !(value <= 0xffffffff)) return undefined;
    scale = digit >= MORE ? scale * 32 : 1;
    if (digit < MORE) set[size++] = value++;
  }
  return scale === 1 ? set.slice(0, size) : undefined;
}

/** Reads a set that {@link packedSetSchema} has passed. */
export function unpackSet(text: string): Uint32Array {
  return tryUnpackSet(text) ?? new Uint32Array();
}

export function packedSetSchema(): z.ZodType<string> {
  return z
    .string()
    .refine((text) => tryUnpackSet(text) !== undefined, "expected packed hashes; it is damaged");
}
