import { type ArgumentMatcher, canonicalJson, type Json } from "@tallyproof/core";

const DEEPEST = 64;
const DECIMAL = /^[+-]?(?:\d+|\d{1,3}(?:,\d{3})+)?(?:\.\d+)?(?:e[+-]?\d+)?$/i;

/** The one number that an argument is. Models often put a number in quotes. */
export function numberOf(value: Json): number | undefined {
  if (typeof value === "number") return value;
  const text = typeof value === "string" && /\d/.test(value) ? value.trim() : "x";
  return DECIMAL.test(text) ? Number(text.replaceAll(",", "")) : undefined;
}

function spellingOf(value: Json): string {
  return canonicalJson(typeof value === "string" ? value.trim() : value);
}

/** `1e999` parses to infinity, and JSON may nest without end. Neither can be spelt or compared. */
export function isComparable(value: Json, depth = 0): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null) return true;
  const members: Json[] = Object.values(value);
  return depth < DEEPEST && members.every((member) => isComparable(member, depth + 1));
}

function isSameSet(wanted: Json, given: Json): boolean {
  const membersOf = (list: Json): Set<string> =>
    new Set((Array.isArray(list) ? (list as readonly Json[]) : [list]).map(spellingOf));
  const [members, others] = [membersOf(wanted), membersOf(given)];
  return members.size === others.size && [...members].every((member) => others.has(member));
}

/** Whether an argument is one of the values of an `exact`, `number` or `set` matcher. */
export function isMatch(matcher: ArgumentMatcher, given: Json): boolean {
  const { match, value, accept = [], tolerance = 0 } = matcher;
  return [value, ...accept].some((wanted) => {
    if (match === "set") return isSameSet(wanted, given);
    if (match === "exact") return spellingOf(wanted) === spellingOf(given);
    const [target = NaN, number = NaN] = [numberOf(wanted), numberOf(given)];
    // 0.4 - 0.1 is a hair over 0.3 in binary fractions.
    return Math.abs(number - target) <= tolerance * (1 + 1e-9);
  });
}
