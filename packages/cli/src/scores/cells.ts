import { tryParseTime } from "@tallyproof/core/internal";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.' ]\d{3})+$/;

/** A number as a spreadsheet shows it: `0.5`, `0,5`, `50%` or `$0.50`. */
export function numberIn(text: string): number | undefined {
  const bare = text
    .replace(/^\$|%$/g, "")
    .trim()
    .replace(",", ".");
  if (!NUMBER.test(bare)) return undefined;
  if (!text.endsWith("%")) return Number(bare);
  // By the exponent, since dividing by 100 could move the last digit.
  const [digits, exponent = "0"] = bare.split(/e/i);
  return Number(`${digits ?? ""}e${Number(exponent) - 2}`);
}

/** A count, in which a separator can only be one of thousands. */
export function countIn(text: string): number | undefined {
  return GROUPED.test(text) ? Number(text.replace(/\D/g, "")) : numberIn(text);
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DATE_FORMS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/,
  /^(?<day>\d\d?)[- ](?<month>[a-z]{3})[a-z]*[- ](?<year>\d{4})/i,
  /^(?<month>[a-z]{3})[a-z]* (?<day>\d\d?),? (?<year>\d{4})/i,
];
const CLOCK =
  /^(?:(?:T|,? )(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d(?:[.,]\d+)?))?\s?(?<half>[AP]M)?)? ?(?:Z|UTC|GMT|(?<zoneHour>[-+]\d\d):?(?<zoneMinute>\d\d)?)?$/i;

/**
 * A time in RFC 3339, taken as UTC unless it has a zone. A form such as 01/02/2026 is not read,
 * because it means two different days.
 */
export function timeIn(text: string): string | undefined {
  if (tryParseTime(text) !== undefined) return text;
  const date = DATE_FORMS.map((form) => form.exec(text)).find((match) => match !== null);
  const clock = date && CLOCK.exec(text.slice(date[0].length));
  if (!clock) return undefined;
  const { year = "", month = "", day = "" } = date.groups ?? {};
  const {
    hour = "0",
    minute = "00",
    second = "00",
    half,
    zoneHour,
    zoneMinute = "00",
  } = clock.groups ?? {};

  const pad = (value: string | number): string => String(value).padStart(2, "0");
  const monthNumber = MONTHS.indexOf(month.toLowerCase()) + 1 || month;
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === "PM" ? 12 : 0) : hour;
  const zone = zoneHour ? `${zoneHour}:${zoneMinute}` : "Z";
  const time = `${year}-${pad(monthNumber)}-${pad(day)}T${pad(hours)}:${minute}:${second.replace(",", ".")}${zone}`;
  return tryParseTime(time) === undefined ? undefined : time;
}
