import { InputError } from "@tallyproof/core";
import { checkNumber, type NumberRange } from "@tallyproof/core/internal";

/** A parser for a flag that takes a number, whose errors name the flag. */
export function numberOption(flag: string, range: NumberRange = {}): (text: string) => number {
  return (text) => {
    // Stricter than Number(), which reads "" as 0 and "0x10" as 16.
    if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text.trim())) {
      throw new InputError("OUT_OF_RANGE", `${flag} is ${JSON.stringify(text)}. Pass a number.`);
    }
    return checkNumber(flag, Number(text), range);
  };
}

/** A {@link numberOption} for a whole number from 1 up. */
export function countOption(flag: string): (text: string) => number {
  return numberOption(flag, { min: 1, integer: true });
}
