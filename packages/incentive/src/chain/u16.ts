import { InputError } from "@tallyproof/core";
import { checkKind, checkNumber, checkOptions } from "@tallyproof/core/internal";

export const U16_MAX = 65_535;
export const U16_RANGE = { min: 0, max: U16_MAX, integer: true } as const;

/** Weights as the chain takes them: two lists of equal length. */
export interface U16Weights {
  readonly uids: readonly number[];
  readonly values: readonly number[];
}

/** Options of {@link toU16}. */
export interface U16Options {
  /** The Python SDK rounds a plain list to `float32` first, and keeps a `float64` array. Default `float64`. */
  readonly precision?: "float64" | "float32";
}

/**
 * Converts weights as the Bittensor SDK does: the largest becomes 65535, halves round to even, and
 * whatever rounds to 0 is dropped. The order is kept.
 *
 * @throws {@link InputError} `EMPTY_LIST`, `UNEQUAL_LENGTHS` or `OUT_OF_RANGE`.
 * @example
 * toU16([0, 1], [6, 1]); // { uids: [0, 1], values: [65535, 10922] }
 */
export function toU16(
  uids: readonly number[],
  weights: readonly number[],
  options?: U16Options,
): U16Weights {
  const { precision = "float64" } = checkOptions("options", options);
  if (checkKind("uids", uids, "a list").length !== checkKind("weights", weights, "a list").length) {
    const problem = `There are ${uids.length} uids and ${weights.length} weights`;
    throw new InputError("UNEQUAL_LENGTHS", `${problem}. Pass one weight for each uid.`);
  }
  if (uids.length === 0) throw new InputError("EMPTY_LIST", "uids is empty. Pass at least one.");
  for (const [index, uid] of uids.entries()) checkNumber(`uids[${index}]`, uid, U16_RANGE);
  const rounded = weights.map((weight, index) =>
    checkNumber(`weights[${index}]`, precision === "float32" ? Math.fround(weight) : weight, {
      min: 0,
    }),
  );
  const largest = rounded.reduce((a, b) => Math.max(a, b));
  const values = rounded.map((weight) => weight && roundHalfToEven((weight / largest) * U16_MAX));
  return {
    uids: uids.filter((_, index) => values[index] !== 0),
    values: values.filter((value) => value !== 0),
  };
}

function roundHalfToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 ? nearest - (nearest % 2) : nearest;
}

/**
 * The values that the chain stores for a row that it accepts. It leaves the output of
 * {@link toU16} as it is.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function storedValues(values: readonly number[]): number[] {
  checkKind("values", values, "a list");
  for (const [index, value] of values.entries()) checkNumber(`values[${index}]`, value, U16_RANGE);
  const largest = BigInt(values.reduce((a, b) => Math.max(a, b), 1));
  const full = BigInt(U16_MAX) << 32n;
  return values.map(BigInt).map((value) => {
    // The chain divides first where multiplying first could overflow.
    const scaled = largest > 32_768n ? value * (full / largest) : (value * full) / largest;
    return Number((scaled + (1n << 31n)) >> 32n);
  });
}
