import { cardinalOf, numeralAt } from "./numerals.js";
import { Pause, type Range, type Token, tokenAt, wordRunningOn } from "./token.js";
import { unitOf } from "./units.js";
import { wordSet } from "./word-list.js";

/** A date as far as it was given. */
export interface DateFigure extends Range {
  readonly type: "date";
  readonly year: number | undefined;
  readonly month: number;
  readonly day: number | undefined;
  /** Written like 03/04/2026, so that day and month may be the other way round. */
  readonly ambiguous: boolean;
}

/** A time of day. */
export interface TimeFigure extends Range {
  readonly type: "time";
  /** Since midnight. */
  readonly minutes: number;
  /** Written like 7:30, which may be twelve hours later. */
  readonly ambiguous: boolean;
}

const MONTHS = /* @__PURE__ */ monthNumbers();

const CLOCK_WORDS = /* @__PURE__ */ wordSet("noon midday midnight half quarter");

function monthNumbers(): ReadonlyMap<string, number> {
  const names = wordSet(`
    january february march april may june july august september october november december`);
  const numbered = [...names].map((name, index) => [name, index + 1] as const);
  // The other abbreviations are read as the full names already; these three are words or names.
  return new Map([...numbered, ["jan", 1], ["mar", 3], ["jun", 6]]);
}

export function monthAt(tokens: readonly Token[], index: number): number | undefined {
  const { word, capital } = tokenAt(tokens, index);
  const isVerb =
    word === "may" && !capital && /^(?:be|have|not)$/.test(wordRunningOn(tokens, index + 1));
  return isVerb ? undefined : MONTHS.get(word);
}

function yearAt(tokens: readonly Token[], index: number): number | undefined {
  const { digits, word, pause } = tokenAt(tokens, index);
  return digits && pause <= Pause.comma && /^(?:19|20|21)\d\d$/.test(word)
    ? Number(word)
    : undefined;
}

function dayAt(tokens: readonly Token[], index: number): { day: number; last: number } | undefined {
  const numeral = tokenAt(tokens, index).word === "a" ? undefined : numeralAt(tokens, index);
  if (!numeral || !Number.isInteger(numeral.value)) return undefined;
  const { value: day, last } = numeral;
  return day >= 1 && day <= 31 ? { day, last } : undefined;
}

function dated(
  tokens: readonly Token[],
  { first, last }: Range,
  month: number,
  day: number | undefined,
): DateFigure {
  const yearIndex = wordRunningOn(tokens, last + 1) === "of" ? last + 2 : last + 1;
  const year = yearAt(tokens, yearIndex);
  const end = year === undefined ? last : yearIndex;
  return { type: "date", first, last: end, year, month, day, ambiguous: false };
}

/** `2026-03-14`, `14/03/2026`, `3/14/26`, `14.3.2026`. */
function numericDateAt(tokens: readonly Token[], first: number): DateFigure | undefined {
  const [one, two, three] = [
    tokenAt(tokens, first),
    tokenAt(tokens, first + 1),
    tokenAt(tokens, first + 2),
  ];
  if (!two.digits || !three.digits || two.gap !== three.gap || !/^[-./]$/.test(two.gap)) {
    return undefined;
  }
  const [a, b, c] = [Number(one.word), Number(two.word), Number(three.word)];
  const date = (
    year: number,
    month: number,
    day: number,
    ambiguous: boolean,
  ): DateFigure | undefined =>
    month >= 1 && month <= 12 && day >= 1 && day <= 31 && two.word.length <= 2
      ? { type: "date", first, last: first + 2, year, month, day, ambiguous }
      : undefined;
  if (one.word.length === 4) return date(a, b, c, false);
  const shortYear = three.word.length === 2 && two.gap === "/";
  if (three.word.length !== 4 && !shortYear) return undefined;
  const year = shortYear ? 2000 + c : c;
  return b > 12 ? date(year, a, b, false) : date(year, b, a, a <= 12 && two.gap !== ".");
}

/** The date that starts at `first`. A month alone is a word, and no date. */
export function dateAt(tokens: readonly Token[], first: number): DateFigure | undefined {
  const month = monthAt(tokens, first);
  if (month !== undefined) {
    const dayIndex = wordRunningOn(tokens, first + 1) === "the" ? first + 2 : first + 1;
    const given = wordRunningOn(tokens, dayIndex) === "" ? undefined : dayAt(tokens, dayIndex);
    const day = given && !unitOf(wordRunningOn(tokens, given.last + 1)) ? given : undefined;
    const date = dated(tokens, { first, last: day?.last ?? first }, month, day?.day);
    return date.last > first ? date : undefined;
  }
  const numeric = tokenAt(tokens, first).digits ? numericDateAt(tokens, first) : undefined;
  const day = numeric ? undefined : dayAt(tokens, first);
  if (day === undefined) return numeric;
  const last = wordRunningOn(tokens, day.last + 1) === "of" ? day.last + 2 : day.last + 1;
  const monthAfter = wordRunningOn(tokens, last) === "" ? undefined : monthAt(tokens, last);
  return monthAfter === undefined ? undefined : dated(tokens, { first, last }, monthAfter, day.day);
}

/** The half of the day named at `index`, in hours to add, and where its name ends. */
function meridiemAt(
  tokens: readonly Token[],
  index: number,
): { hours: number; last: number } | undefined {
  const word = wordRunningOn(tokens, index);
  if (word === "am" || word === "pm") return { hours: word === "pm" ? 12 : 0, last: index };
  const next = wordRunningOn(tokens, index + 1);
  if ((word === "a" || word === "p") && next === "m") {
    return { hours: word === "p" ? 12 : 0, last: index + 1 };
  }
  const part = word === "in" && next === "the" ? wordRunningOn(tokens, index + 2) : "";
  if (part !== "morning" && part !== "afternoon" && part !== "evening") return undefined;
  return { hours: part === "morning" ? 0 : 12, last: index + 2 };
}

/** `7:30`, `19:30`, `7 pm`, `7.30 p.m.`, `seven o'clock`, `half past seven`, `noon`. */
export function timeAt(tokens: readonly Token[], first: number): TimeFigure | undefined {
  const { word } = tokenAt(tokens, first);
  if (word === "noon" || word === "midday" || word === "midnight") {
    const minutes = word === "midnight" ? 0 : 720;
    return { type: "time", first, last: first, minutes, ambiguous: false };
  }
  const offset = spokenOffsetAt(tokens, first);
  let last = offset === 0 ? first : first + 2;
  const hourToken = tokenAt(tokens, last);
  const hour = hourToken.digits ? Number(hourToken.word) : cardinalOf(hourToken.word);
  if (hour === undefined || hour > 24) return undefined;

  const next = tokenAt(tokens, last + 1);
  const hasMinutes = /^[:.]$/.test(next.gap) && /^[0-5]\d$/.test(next.word);
  const onTheHour = wordRunningOn(tokens, last + 1) === "oclock";
  if (hasMinutes || onTheHour) last++;
  const isClock = offset !== 0 || onTheHour || (hasMinutes && next.gap === ":");
  const inWords = wordRunningOn(tokens, last + 1) === "in";
  const mayName = hour <= 12 && (!inWords || isClock || tokenAt(tokens, first - 1).word === "at");
  const meridiem = mayName ? meridiemAt(tokens, last + 1) : undefined;
  if (!isClock && !meridiem) return undefined;
  const hours = meridiem ? (hour % 12) + meridiem.hours : hour;
  return {
    type: "time",
    first,
    last: meridiem?.last ?? last,
    minutes: hours * 60 + offset + (hasMinutes ? Number(next.word) : 0),
    ambiguous: !meridiem && hour <= 12 && !hourToken.word.startsWith("0"),
  };
}

function spokenOffsetAt(tokens: readonly Token[], first: number): number {
  const { word } = tokenAt(tokens, first);
  if (word !== "half" && word !== "quarter") return 0;
  const side = wordRunningOn(tokens, first + 1);
  if (side === "past") return word === "half" ? 30 : 15;
  return side === "to" && word === "quarter" ? -15 : 0;
}

/** The words that a date or a time can start with, other than numbers. */
export function calendarWords(): string[] {
  return [...MONTHS.keys(), ...CLOCK_WORDS];
}
