import { compareText, DAY, daysFromDate, parseTime } from "@tallyproof/core";
import type { Entry } from "./entry.js";

// UTC, on a day that its month always has: nearly every time in a ledger.
const PLAIN_TIME =
  /^\d{4}-(?:02-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:0[1-9]|[12]\d|30))T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?(?:Z|\+00:00)$/;
const FRACTION_START = 20;
const ZERO = 48;
const SPANS_PER_ENTRY = 4;

/** When an entry was first seen, in microseconds. Parsing these dominates a large weighing. */
export function firstSeenTimeOf({ id, firstSeen: text }: Entry): number {
  if (!PLAIN_TIME.test(text)) return parseTime(text, `firstSeen of entry ${id}`);
  const year = 100 * twoDigits(text, 0) + twoDigits(text, 2);
  const days = daysFromDate({ year, month: twoDigits(text, 5), day: twoDigits(text, 8) });
  const seconds = (twoDigits(text, 11) * 60 + twoDigits(text, 14)) * 60 + twoDigits(text, 17);
  const end = text.length - (text.endsWith("Z") ? "Z".length : "+00:00".length);
  let micros = 0;
  for (let at = FRACTION_START; at < FRACTION_START + 6; at++) {
    micros = 10 * micros + (at < end ? text.charCodeAt(at) - ZERO : 0);
  }
  return days * DAY + seconds * 1e6 + micros;
}

function twoDigits(text: string, at: number): number {
  return 10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;
}

/** Orders entries by first sight, and then by id. */
export function inOrderOfArrival(entries: readonly Entry[]): Entry[] {
  const times = timesOf(entries);
  const entryAt = (index: number): Entry => entries[index] as Entry;
  // A sign, not a difference: a small integer needs no allocation.
  const byTime = (a: number, b: number): number => Math.sign((times[a] ?? 0) - (times[b] ?? 0)) | 0;
  return roughOrder(times)
    .sort((a, b) => byTime(a, b) || compareText(entryAt(a).id, entryAt(b).id))
    .map(entryAt);
}

/** Indices by a counting sort into equal spans of time, which leaves an exact sort little to do. */
function roughOrder(times: Float64Array): number[] {
  const first = times[extreme(times, -1)] ?? 0;
  const last = times[extreme(times, 1)] ?? 0;
  const spanCount = SPANS_PER_ENTRY * times.length;
  const spans = spansOf(times, first, spanCount / (last - first + 1));

  const ends = new Uint32Array(spanCount + 1);
  spans.forEach((span) => (ends[span] = (ends[span] ?? 0) + 1));
  accumulate(ends);
  const order = new Array<number>(times.length).fill(0);
  spans.forEach((span, index) => {
    const place = (ends[span] ?? 0) - 1;
    order[place] = index;
    ends[span] = place;
  });
  return order;
}

// Each long loop has a function to itself. V8 throws away a loop's compiled code, on every call,
// if the code after it had not run yet when it was compiled.

function timesOf(entries: readonly Entry[]): Float64Array {
  const times = new Float64Array(entries.length);
  let index = 0;
  for (const entry of entries) times[index++] = firstSeenTimeOf(entry);
  return times;
}

/** The index of the largest value, or with a `sign` of -1 the smallest. */
function extreme(values: Float64Array, sign: 1 | -1): number {
  let found = 0;
  for (let index = 1; index < values.length; index++) {
    if (sign * (values[index] ?? 0) > sign * (values[found] ?? 0)) found = index;
  }
  return found;
}

function spansOf(times: Float64Array, first: number, scale: number): Uint32Array {
  const spans = new Uint32Array(times.length);
  for (let index = 0; index < times.length; index++) {
    spans[index] = ((times[index] ?? 0) - first) * scale;
  }
  return spans;
}

function accumulate(counts: Uint32Array): void {
  for (let index = 1; index < counts.length; index++) {
    counts[index] = (counts[index] ?? 0) + (counts[index - 1] ?? 0);
  }
}
