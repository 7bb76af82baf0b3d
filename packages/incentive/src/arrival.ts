import { parseTime } from "@tallyproof/core";
import { compareText, tryParseTime } from "@tallyproof/core/internal";
import type { Entry } from "./entry.js";

const SPANS_PER_ENTRY = 4;

/** The entry's name is put together only for a time at fault. */
function firstSeenTimeOf({ id, firstSeen }: Entry): number {
  return tryParseTime(firstSeen) ?? parseTime(firstSeen, `firstSeen of entry ${id}`);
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
