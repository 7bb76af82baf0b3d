import { encodeText, type Json } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { lowerCase, stripEnds, trim, wordsOf } from "../text/normal-form.js";
import { hasPhrase, hasSignedNumber } from "../text/occurrences.js";

const NUMERIC = /^\d+([.,]\d+)?$/;
const STUFFED_LENGTH_RATIO = 8;
const STUFFED_WORDS = 6;

function inByteOrder(a: string, b: string): number {
  const [left, right] = [encodeText(a), encodeText(b)];
  const at = left.findIndex((byte, index) => byte !== right[index]);
  return at < 0 ? left.length - right.length : (left[at] ?? 0) - (right[at] ?? -1);
}

function escapeForHtml(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Compact JSON as Go writes it: keys in byte order, HTML escaped, and the sign of -0 kept. */
function goJson(value: Json): string {
  if (typeof value === "string") {
    return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, escapeForHtml);
  }
  if (typeof value !== "object" || value === null)
    return Object.is(value, -0) ? "-0" : String(value);
  if (!isRecord(value)) return `[${value.map(goJson).join(",")}]`;
  const members = Object.entries(value).sort(([a], [b]) => inByteOrder(a, b));
  return `{${members.map(([key, member]) => `${goJson(key)}:${goJson(member)}`).join(",")}}`;
}

function comparable(value: Json): string {
  return lowerCase(trim(typeof value === "string" ? value : goJson(value)));
}

function isStuffed(given: string, wanted: string): boolean {
  return (
    wordsOf(given).length >= STUFFED_WORDS &&
    encodeText(given).length > STUFFED_LENGTH_RATIO * encodeText(wanted).length
  );
}

/** Whether an argument's value fits the one that the case wants. */
export function fits(value: Json, wantedValue: string): boolean {
  const [given, wanted] = [comparable(value), comparable(wantedValue)];
  if (NUMERIC.test(wanted)) return hasSignedNumber(given, wanted);
  return hasPhrase(given, wanted) && (given === wanted || !isStuffed(given, wanted));
}

/** The looser fit of fuzzy cases, in which a number may end a sentence. */
export function fitsOutcome(value: Json, wantedValue: string): boolean {
  if (fits(value, wantedValue)) return true;
  const wanted = comparable(wantedValue);
  const isWanted = (word: string): boolean => stripEnds(word, `"'()[]{}!?;:.`) === wanted;
  return NUMERIC.test(wanted) && wordsOf(comparable(value)).some(isWanted);
}
