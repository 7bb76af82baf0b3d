import type { Random } from "@tallyproof/core";
import { dateFromDays } from "@tallyproof/core/internal";

export const MONTHS = words(`
  January, February, March, April, May, June, July, August, September, October, November, December`);
const ENDING = /[.?!]["')]{0,2}$/;
const VOWEL_SOUND = /^(?:[aio]|e(?!u|w)|u(?!ni|k|s[eu]|ten)|hour|hon[eo]|heir)/i;

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `an oboe`, `a ukulele`. */
export function withArticle(noun: string): string {
  return `${VOWEL_SOUND.test(noun) ? "an" : "a"} ${noun}`;
}

/** Gives text a capital, and a full stop unless it has an ending already. */
export function sentence(text: string): string {
  return capitalise(text) + (ENDING.test(text) ? "" : ".");
}

/** `a, b and c`. */
export function listOf(items: readonly string[]): string {
  const last = items.at(-1) ?? "";
  return items.length < 2 ? last : `${items.slice(0, -1).join(", ")} and ${last}`;
}

/** `12,500`. */
export function withCommas(whole: number): string {
  return String(whole).replace(/\B(?=(?:\d{3})+$)/g, ",");
}

/** `$1,200`. */
export function dollars(whole: number): string {
  return `$${withCommas(whole)}`;
}

/** `14 March 2025` or `March 14, 2025`, for a count of days since 1970. */
export function spokenDate(days: number, random: Random): string {
  const { year, month, day } = dateFromDays(days);
  const name = MONTHS[month - 1] ?? "";
  return random.chance(0.5) ? `${day} ${name} ${year}` : `${name} ${day}, ${year}`;
}

/** Reads a list that is written as `a, b, c`, over as many lines as it needs. */
export function words(list: string): readonly string[] {
  return list.trim().split(/,\s+/);
}
