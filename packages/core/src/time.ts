import { InputError } from "./errors.js";

const RFC_3339 =
  /^(\d{4})-(\d\d)-(\d\d)[Tt ](\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:[Zz]|([+-])(\d\d):(\d\d))$/;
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

/** Like {@link parseTime}, but `undefined` for text that is no time. */
export function tryParseTime(text: string): number | undefined {
  const match = RFC_3339.exec(text);
  if (!match) return undefined;
  const part = (group: number): number => Number(match[group] ?? 0);
  const date = { year: part(1), month: part(2), day: part(3) };
  const days = daysFromDate(date);
  const dateExists = date.month >= 1 && dateFromDays(days).month === date.month;
  if (!dateExists || part(4) > 23 || part(5) > 59 || part(6) > 59) return undefined;
  if (part(9) > 23 || part(10) > 59) return undefined;

  const offsetMinutes = (match[8] === "-" ? -1 : 1) * (part(9) * 60 + part(10));
  const seconds = (part(4) * 60 + part(5) - offsetMinutes) * 60 + part(6);
  return days * DAY + seconds * SECOND + Number((match[7] ?? "").padEnd(6, "0").slice(0, 6));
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
