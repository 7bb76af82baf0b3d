import { InputError } from "./errors.js";

const RFC_3339 =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])[Tt ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const FRACTION_START = "2026-07-13T09:30:00.".length;
const ZERO = 48;
const SECOND = 1_000_000;
const DAYS_IN_400_YEARS = 146_097;
// Years are counted from 1 March of year 0, which puts each leap day at a year's end.
const DAYS_BEFORE_1970 = 719_468;

/** One hour, in the microseconds that {@link parseTime} returns. */
export const HOUR = 3_600_000_000;
/** One day, in the microseconds that {@link parseTime} returns. */
export const DAY = 86_400_000_000;

/** A day of the Gregorian calendar. Months and days count from 1. */
export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

function daysBeforeYear(year: number): number {
  return 365 * year + Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
}

function daysBeforeMonth(monthsSinceMarch: number): number {
  return Math.floor((153 * monthsSinceMarch + 2) / 5);
}

/** The number of days from 1970-01-01 to `date`. */
export function daysFromDate({ year, month, day }: CalendarDate): number {
  const before = daysBeforeYear(month <= 2 ? year - 1 : year) + daysBeforeMonth((month + 9) % 12);
  return before + day - 1 - DAYS_BEFORE_1970;
}

/** The date that lies `days` after 1970-01-01. */
export function dateFromDays(days: number): CalendarDate {
  const total = days + DAYS_BEFORE_1970;
  let year = Math.floor((total * 400) / DAYS_IN_400_YEARS) + 1;
  while (daysBeforeYear(year) > total) year--;
  const dayOfYear = total - daysBeforeYear(year);
  const monthsSinceMarch = Math.floor((5 * dayOfYear + 2) / 153);
  const month = ((monthsSinceMarch + 2) % 12) + 1;
  const day = dayOfYear - daysBeforeMonth(monthsSinceMarch) + 1;
  return { year: month <= 2 ? year + 1 : year, month, day };
}

function twoDigits(text: string, at: number): number {
  return 10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;
}

/** The minutes in the `HH:MM` that begins at `at`. */
function minutesAt(text: string, at: number): number {
  return 60 * twoDigits(text, at) + twoDigits(text, at + 3);
}

/** The first six digits of the fraction of a second, which ends at `end`. */
function microseconds(text: string, end: number): number {
  let value = 0;
  for (let at = FRACTION_START; at < FRACTION_START + 6; at++) {
    value = 10 * value + (at < end ? text.charCodeAt(at) - ZERO : 0);
  }
  return value;
}

/** Like {@link parseTime}, but `undefined` for text that is no time. */
export function tryParseTime(text: string): number | undefined {
  // Fields are read by position: capturing them as strings would dominate a large weighing.
  if (!RFC_3339.test(text)) return undefined;
  const year = 100 * twoDigits(text, 0) + twoDigits(text, 2);
  const month = twoDigits(text, 5);
  const day = twoDigits(text, 8);
  const days = daysFromDate({ year, month, day });
  if (day > 28 && dateFromDays(days).month !== month) return undefined;

  const hasOffset = text[text.length - 3] === ":";
  const zone = text.length - (hasOffset ? "+00:00" : "Z").length;
  const offset = hasOffset ? (text[zone] === "-" ? -1 : 1) * minutesAt(text, zone + 1) : 0;
  const seconds = (minutesAt(text, 11) - offset) * 60 + twoDigits(text, 17);
  return days * DAY + seconds * SECOND + microseconds(text, zone);
}

/**
 * Reads an RFC 3339 time as microseconds since 1970, exact until the year 2255. A time with no
 * zone is refused, since it would mean something else on each machine.
 *
 * @throws {@link InputError} `INVALID_TIME`, naming the field `name`.
 */
export function parseTime(text: string, name = "The time"): number {
  const time = tryParseTime(text);
  if (time !== undefined) return time;
  throw new InputError(
    "INVALID_TIME",
    `${name} is ${JSON.stringify(text)}. Write it with its zone, like 2026-07-13T09:30:00Z.`,
  );
}

/** Writes microseconds since 1970 in RFC 3339, in UTC, with a fraction only where there is one. */
export function formatTime(time: number): string {
  const pad = (value: number, width = 2): string => String(value).padStart(width, "0");
  const sinceMidnight = ((time % DAY) + DAY) % DAY;
  const { year, month, day } = dateFromDays((time - sinceMidnight) / DAY);
  const seconds = Math.floor(sinceMidnight / SECOND);
  const clock = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const fraction = `.${pad(sinceMidnight % SECOND, 6)}`.replace(/\.?0*$/, "");
  return `${pad(year, 4)}-${pad(month)}-${pad(day)}T${clock.map((part) => pad(part)).join(":")}${fraction}Z`;
}
