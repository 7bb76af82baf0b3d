import { Role } from "./lexicon.js";
import { fractionAt, type Numeral, numeralAt, tidy } from "./numerals.js";
import {
  Pause,
  plays,
  type Range,
  type Token,
  tokenAt,
  wordBefore,
  wordRunningOn,
} from "./token.js";
import { CENT, type Unit, unitOf, unitWords } from "./units.js";
import { wordSet } from "./word-list.js";

/** A number with whatever unit it was given. */
export interface Quantity extends Range {
  readonly type: "number" | "ordinal" | Unit["type"];
  readonly value: number;
  readonly unit: Unit | undefined;
}

const TIMES: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ["once", 1],
  ["twice", 2],
  ["thrice", 3],
  ["none", 0],
  ["nil", 0],
]);

/** Words that can stand between a number and its unit: "three full weeks", "80 US dollars". */
const BEFORE_UNIT = /* @__PURE__ */ wordSet(
  "full whole entire long short solid straight more calendar consecutive good us american",
);
/** After these, "one" is a pronoun. */
const BEFORE_PRONOUN = /* @__PURE__ */ wordSet(
  "the that this which no any each every new old last first other another latest next best",
);

function quantity({ first, last }: Range, value: number, unit: Unit | undefined): Quantity {
  return { type: unit?.type ?? "number", first, last, value, unit };
}

function unitAfter(
  tokens: readonly Token[],
  index: number,
): { unit: Unit; last: number } | undefined {
  const last = BEFORE_UNIT.has(wordRunningOn(tokens, index + 1)) ? index + 2 : index + 1;
  const word = wordRunningOn(tokens, last);
  const unit = unitOf(word);
  if (unit === undefined) return undefined;
  // The sign in "2 $5 tickets" belongs to the number after it, and "4D" is a seat.
  const next = tokenAt(tokens, last + 1);
  if (word.length === 1 && next.digits && next.gap === "" && unit.type === "money")
    return undefined;
  const isLabel = word.length === 1 && unit.type === "duration" && tokenAt(tokens, last).capital;
  return isLabel ? undefined : { unit, last };
}

/** "A week", "half an hour", "a quarter of an hour": an article counts one only of a duration. */
function articleAt(tokens: readonly Token[], first: number): Numeral | undefined {
  const { word } = tokenAt(tokens, first);
  const next = wordRunningOn(tokens, first + 1);
  const isArticle = (candidate: string): boolean => candidate === "a" || candidate === "an";
  let numeral: Numeral | undefined;
  if (word === "half") numeral = { value: 0.5, last: isArticle(next) ? first + 1 : first };
  else if (word === "quarter" && next === "of") numeral = { value: 0.25, last: first + 2 };
  else if (word === "three" && next === "quarters") numeral = { value: 0.75, last: first + 3 };
  else if (isArticle(word) && next !== "second") numeral = { value: 1, last: first };
  return numeral && unitAfter(tokens, numeral.last)?.unit.type === "duration" ? numeral : undefined;
}

/** The "fifty" of "thirty pounds fifty". */
function spokenCents(
  tokens: readonly Token[],
  whole: Quantity,
  { last }: Numeral,
): { unit: Unit; last: number } | undefined {
  const next = tokenAt(tokens, whole.last + 1);
  const followsCurrency =
    whole.type === "money" && unitOf(tokenAt(tokens, whole.last).word) !== undefined;
  const isCents =
    followsCurrency &&
    next.pause === Pause.space &&
    next.word !== "and" &&
    wordRunningOn(tokens, last + 1) === "";
  return isCents ? { unit: CENT, last } : undefined;
}

/** Adds the smaller parts of "a year and a half", "2 hours 30 minutes", "$45 and 50 cents". */
function withSmallerParts(tokens: readonly Token[], whole: Quantity, unit: Unit): Quantity {
  let { value, last } = whole;
  for (let smallest = unit.size; ;) {
    const fraction = unit.type === "duration" ? fractionAt(tokens, last + 1) : undefined;
    if (fraction)
      return quantity({ first: whole.first, last: fraction.last }, value + fraction.value, unit);
    const start = tokenAt(tokens, last + 1).word === "and" ? last + 2 : last + 1;
    if (tokenAt(tokens, last + 1).pause > Pause.comma) break;
    const numeral = numeralAt(tokens, start) ?? articleAt(tokens, start);
    const part =
      numeral && (unitAfter(tokens, numeral.last) ?? spokenCents(tokens, whole, numeral));
    if (!numeral || !part || part.unit.size * numeral.value >= smallest) break;
    const fits =
      part.unit.dimension === unit.dimension || (part.unit === CENT && unit.type === "money");
    if (!fits || part.unit.size >= smallest || isRate(tokens, part.last)) break;
    value = tidy(value + (numeral.value * part.unit.size) / unit.size);
    smallest = part.unit.size;
    last = part.last;
  }
  return quantity({ first: whole.first, last }, value, unit);
}

/** Whether "a week" or "per day" follows the token at `last`. */
export function isRate(tokens: readonly Token[], last: number): boolean {
  const next = tokenAt(tokens, last + 1);
  if (next.gap === "/") return unitOf(next.word)?.type === "duration";
  const per = /^(?:a|an|per|each|every)$/.test(wordRunningOn(tokens, last + 1));
  return per && unitOf(wordRunningOn(tokens, last + 2))?.type === "duration";
}

export function hasMinus(tokens: readonly Token[], index: number): boolean {
  const { gap } = tokenAt(tokens, index);
  const before = wordBefore(tokens, index);
  // "450 minus 150" subtracts.
  if (before === "minus" || before === "negative") return !tokenAt(tokens, index - 2).digits;
  return gap.endsWith("-") && (index === 0 || gap.length > 1) && !gap.endsWith("--");
}

/** The digits of "HX92LM" and "QT-4471" count nothing. */
function isInCode(tokens: readonly Token[], { first, last }: Range): boolean {
  const [start, before, after] = [
    tokenAt(tokens, first),
    tokenAt(tokens, first - 1),
    tokenAt(tokens, last + 1),
  ];
  if (!start.digits) return false;
  if (after.pause === Pause.none && !after.digits && after.word !== "x") return after.roles === 0;
  if (before.digits || before.word === "x" || before.word === "v") return false;
  return (
    start.pause === Pause.none ||
    (start.pause === Pause.joint && before.capital && start.gap === "-")
  );
}

function isPronoun(tokens: readonly Token[], { first, last }: Range): boolean {
  if (first !== last || tokenAt(tokens, first).word !== "one") return false;
  const isJustTheOne = /^(?:just|only)$/.test(wordBefore(tokens, first - 1));
  if (isJustTheOne && wordRunningOn(tokens, first + 1) === "") return false;
  return BEFORE_PRONOUN.has(wordBefore(tokens, first)) || wordRunningOn(tokens, first + 1) === "of";
}

function frequencyAt(tokens: readonly Token[], first: number): Quantity | undefined {
  const { word } = tokenAt(tokens, first);
  const value = TIMES.get(word);
  const next = tokenAt(tokens, first + 1);
  const isAdverb =
    word === "once" &&
    next.pause <= Pause.space &&
    !plays(next, Role.preposition | Role.determiner) &&
    next.word !== "so";
  return value === undefined || isAdverb
    ? undefined
    : quantity({ first, last: first }, value, undefined);
}

/** The words that a quantity can start with, other than numbers. */
export function quantityWords(): string[] {
  return ["a", "an", ...TIMES.keys(), ...unitWords().filter(isCurrencyPrefix)];
}

function isCurrencyPrefix(word: string): boolean {
  return word.length <= 3 && unitOf(word)?.type === "money";
}

/** The unit of a numeral, from the currency before it or the word after, and where it all ends. */
function unitAround(
  tokens: readonly Token[],
  numeral: Numeral,
  currency: Unit | undefined,
): { unit: Unit | undefined; scale: number; last: number } {
  const suffix = unitAfter(tokens, numeral.last);
  if (suffix === undefined) return { unit: currency, scale: 1, last: numeral.last };
  // "$5m" and "1.5M" are millions, and no lengths.
  if (suffix.unit.name === "m" && (currency || tokenAt(tokens, suffix.last).capital)) {
    return { unit: currency, scale: 1e6, last: suffix.last };
  }
  const belongs = currency === undefined || suffix.unit === currency;
  return { unit: currency ?? suffix.unit, scale: 1, last: belongs ? suffix.last : numeral.last };
}

/** The quantity that starts at `first`, with its sign and its unit or currency. */
export function quantityAt(tokens: readonly Token[], first: number): Quantity | undefined {
  const { word, digits, pause } = tokenAt(tokens, first);
  const hasCurrency = isCurrencyPrefix(word) && tokenAt(tokens, first + 1).digits;
  const start = hasCurrency ? first + 1 : first;
  const numeral = articleAt(tokens, start) ?? numeralAt(tokens, start);
  if (numeral === undefined) return frequencyAt(tokens, first);
  if (numeral.ordinal) {
    return { type: "ordinal", first, last: numeral.last, value: numeral.value, unit: undefined };
  }

  const { unit, scale, last } = unitAround(tokens, numeral, hasCurrency ? unitOf(word) : undefined);
  const range = { first, last };
  const countsNothing = unit
    ? digits && pause === Pause.none
    : isInCode(tokens, range) || isPronoun(tokens, range);
  if (countsNothing) return undefined;

  // Nobody prices to a tenth of a cent, or counts 1.200 people.
  const isThousands = unit
    ? unit.type === "money"
    : tokenAt(tokens, numeral.last).word.endsWith("0");
  const size = (isThousands ? numeral.asThousands : undefined) ?? numeral.value;
  const whole = quantity(range, tidy(size * scale), unit);
  const found = unit ? withSmallerParts(tokens, whole, unit) : whole;
  const isNegative = hasMinus(tokens, first) || (hasCurrency && tokenAt(tokens, start).gap === "-");
  return isNegative ? { ...found, value: -found.value } : found;
}
