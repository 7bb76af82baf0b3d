import { COMMON_WORDS, INTENSIFIERS, NEGATORS } from "./lexicon.js";
import { END_MARKS, normalForm, stripEnds } from "./normal-form.js";

// What may not touch an occurrence on either side. Anything outside ASCII may.
const PHRASE_EDGE = /[0-9A-Za-z]/;
const NUMBER_EDGE = /[0-9.,-]/;
const SIGNED_EDGE = /[0-9.,+-]/;

function find(text: string, part: string, barred: RegExp, from: number): number {
  if (part === "") return -1;
  for (let at = text.indexOf(part, from); at >= 0; at = text.indexOf(part, at + 1)) {
    if (!barred.test(text.charAt(at - 1)) && !barred.test(text.charAt(at + part.length))) return at;
  }
  return -1;
}

/** Where `phrase` first stands with no ASCII letter or digit beside it, or -1. */
export function findPhrase(text: string, phrase: string, from = 0): number {
  return find(text, phrase, PHRASE_EDGE, from);
}

/** Whether `phrase` stands anywhere with no ASCII letter or digit beside it. */
export function hasPhrase(text: string, phrase: string): boolean {
  return findPhrase(text, phrase) >= 0;
}

/** Whether `number` stands with none of `0-9.,-` beside it. So 5 is in "5kg" but not "5, I think". */
export function hasNumber(text: string, number: string): boolean {
  return find(text, number, NUMBER_EDGE, 0) >= 0;
}

/** Like {@link hasNumber}, with `+` barred too. */
export function hasSignedNumber(text: string, number: string): boolean {
  return find(text, number, SIGNED_EDGE, 0) >= 0;
}

/** Whether `text` is digits, in groups that single dots or commas divide. */
export function isNumeral(text: string): boolean {
  return /^\d[\d.,]*$/.test(text) && !/[.,](?!\d)/.test(text);
}

/** Whether a text in normal form mentions `value`. A common word, such as "May", is never found. */
export function mentions(normalText: string, value: string): boolean {
  const wanted = normalForm(value);
  if (!normalText.includes(wanted)) return false;
  if (isNumeral(wanted)) return hasNumber(normalText, wanted);
  return !COMMON_WORDS.includes(wanted) && hasPhrase(normalText, wanted);
}

/** The first of `phrases` that a text in normal form holds. */
export function usedPhrase(normalText: string, phrases: readonly string[]): string | undefined {
  return phrases.find((phrase) => hasPhrase(normalText, phrase));
}

/** The first of `phrases` that a text in normal form holds with no negator before it. */
export function assertedPhrase(normalText: string, phrases: readonly string[]): string | undefined {
  return phrases.find((phrase) => {
    let at = findPhrase(normalText, phrase);
    while (at >= 0 && isNegated(normalText, at)) at = findPhrase(normalText, phrase, at + 1);
    return at >= 0;
  });
}

function isNegated(normalText: string, position: number): boolean {
  for (let end = position; end > 0;) {
    if (normalText[end - 1] === " ") end--;
    const start = normalText.lastIndexOf(" ", end - 1) + 1;
    const word = stripEnds(normalText.slice(start, end), END_MARKS);
    if (!INTENSIFIERS.includes(word)) return NEGATORS.includes(word);
    end = start;
  }
  return false;
}
