import { DECREASE, INCREASE, NUMBER_WORDS } from "../text/lexicon.js";
import { normalForm } from "../text/normal-form.js";
import { hasNumber, hasPhrase, mentions, usedPhrase } from "../text/occurrences.js";
import { daysIn, findAmount } from "../text/quantities.js";
import type { AnswerText } from "./attempt.js";

/** Looks for one value in a text. Returns the words that matched, or nothing. */
export type Matcher = (text: AnswerText, value: string) => string | undefined;

const NEGATIONS = ["not", "no", "never"];
const TIMES = new Map([
  ["1", "once"],
  ["2", "twice"],
]);

export const matchValue: Matcher = (text, value) =>
  mentions(text.normal, value) ? value : undefined;

export const matchNumber: Matcher = (text, value) => {
  const key = normalForm(value);
  if (hasNumber(text.normal, key)) return key;
  const word = NUMBER_WORDS.find((_, number) => String(number) === key);
  return usedPhrase(text.normal, [word ?? "", TIMES.get(key) ?? ""]);
};

export const matchMoney: Matcher = (text, cents) => findAmount(text.raw, normalForm(cents));

export const matchDirection: Matcher = ({ normal }, value) => {
  const key = normalForm(value);
  const [same, opposite] = INCREASE.includes(key) ? [INCREASE, DECREASE] : [DECREASE, INCREASE];
  const used = same.includes(key) ? usedPhrase(normal, same) : undefined;
  if (used === undefined || usedPhrase(normal, opposite) !== undefined) return undefined;
  const isDenied = (phrase: string): boolean =>
    NEGATIONS.some((negation) => hasPhrase(normal, `${negation} ${phrase}`));
  return same.some(isDenied) ? undefined : used;
};

/** Only the text's first duration is read, and it may be off by half. */
export const matchDuration: Matcher = (text, value) => {
  const wanted = daysIn(normalForm(value));
  const given = daysIn(text.normal);
  if (wanted === undefined || given === undefined) return undefined;
  const gap = given > wanted ? given - wanted : wanted - given;
  return gap <= 2n || gap <= wanted / 2n ? `${String(given)} days` : undefined;
};

/** Money and directions have matchers of their own, also as list items and as distractors. */
export function specialMatcher(kind: string | null | undefined): Matcher | undefined {
  if (kind === "money") return matchMoney;
  return kind === "direction" ? matchDirection : undefined;
}
