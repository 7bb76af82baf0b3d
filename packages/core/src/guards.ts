import { InputError } from "./errors.js";

/** Inclusive bounds. An absent one is open, but the value must still be finite. */
export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
}

/**
 * Returns `value` if it lies in `range`.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`, naming the argument, what came and what is wanted.
 * @example
 * checkNumber("margin", 1.5, { min: 0, max: 1 }); // margin is 1.5. Pass a number from 0 to 1.
 */
export function checkNumber(name: string, value: number, range: NumberRange = {}): number {
  const { min = -Infinity, max = Infinity, integer = false } = range;
  const rightKind = integer ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (rightKind && value >= min && value <= max) return value;

  const kind = integer ? "a whole number" : "a number";
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new InputError("OUT_OF_RANGE", `${name} is ${given}. Pass ${kind}${boundsOf(range)}.`);
}

function boundsOf({ min, max }: NumberRange): string {
  if (min === undefined) return max === undefined ? "" : ` of at most ${max}`;
  return max === undefined ? ` of at least ${min}` : ` from ${min} to ${max}`;
}
