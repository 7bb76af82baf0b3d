import { DURATION_UNITS, NUMBER_WORDS } from "./lexicon.js";
import { stripEnds } from "./normal-form.js";
import { isNumeral } from "./occurrences.js";

// Ditto counts in 64 bits, so it defines nothing for longer numbers. BigInt is slow on huge ones.
const MAX_NUMERAL_LENGTH = 400;

/** A quantity as an exact fraction. */
interface Fraction {
  readonly above: bigint;
  readonly below: bigint;
}

function quantityOf(word: string): Fraction | undefined {
  const spelled = word === "a" || word === "an" ? 1 : NUMBER_WORDS.indexOf(word);
  if (spelled >= 0) return { above: BigInt(spelled), below: 1n };
  if (word.length > MAX_NUMERAL_LENGTH || !isNumeral(word)) return undefined;

  const groups = word.split(/[.,]/);
  const [whole = "", rest = ""] = groups;
  const isThousands =
    groups.length > 2 || (whole.length <= 3 && whole !== "0" && rest.length === 3);
  const decimals = isThousands ? 0 : rest.length;
  return { above: BigInt(groups.join("")), below: BigInt(`1${"0".repeat(decimals)}`) };
}

/** The first positive span of whole days in a text in normal form, such as 21 for "3 weeks". */
export function daysIn(normalText: string): bigint | undefined {
  let previous = "";
  for (const piece of normalText.split(" ")) {
    const word = stripEnds(piece, ".,;:!?");
    const unit = DURATION_UNITS.get(word) ?? 0;
    const quantity = unit > 0 ? quantityOf(previous) : undefined;
    const days = quantity ? (quantity.above * BigInt(unit)) / quantity.below : 0n;
    if (days > 0n) return days;
    previous = word;
  }
  return undefined;
}

function withoutLeadingZeros(digits: string): string {
  return digits.replace(/^0+/, "");
}

function centsOf(amount: string): string | undefined {
  if (/^\d+$/.test(amount)) return `${amount}00`;
  return /[.,]\d\d$/.test(amount) ? amount.replace(/\D/g, "") : undefined;
}

/** The first amount in a raw text that is worth `cents`. "1,200" is no amount; "1,200.00" is. */
export function findAmount(text: string, cents: string): string | undefined {
  if (!/^\d+$/.test(cents)) return undefined;
  const wanted = withoutLeadingZeros(cents);
  for (const run of text.match(/\d[\d,.'’]*/g) ?? []) {
    const amount = stripEnds(run, ",.'’");
    const found = centsOf(amount);
    if (found !== undefined && withoutLeadingZeros(found) === wanted) return amount;
  }
  return undefined;
}
