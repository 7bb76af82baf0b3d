import type { AnswerKey } from "@tallyproof/core";

const DAY_OR_MONTH_FIRST = /^0?([1-9]|1[0-2])[/-]0?(?!\1[/-])([1-9]|1[0-2])[/-](\d\d){1,2}$/;
const THOUSANDS_OR_DECIMALS = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

/** Whether a gold answer shows that its file has decimal commas, as `0,25` does. */
export function hasDecimalComma(gold: unknown): boolean {
  return typeof gold === "string" && /^-?\d[\d. ]*,\d\d?$/.test(gold);
}

/** Says so if a spreadsheet may have written the gold answer for another value than is read. */
export function ambiguityOf({ expected }: AnswerKey, decimalCommas: boolean): string | undefined {
  if (DAY_OR_MONTH_FIRST.test(expected)) {
    return `The gold answer ${expected} can mean two days. Write it like 2026-03-14.`;
  }
  return decimalCommas && THOUSANDS_OR_DECIMALS.test(expected)
    ? `The gold answer ${expected} can mean two numbers. Save the file with decimal points.`
    : undefined;
}
