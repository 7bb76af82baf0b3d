import { VIEW_COUNT, viewOf } from "./features.js";
import { seek } from "./hash-set.js";
import type { Profile } from "./profile.js";

/** For a run of consecutive entries, which of them have each feature. Sorted by feature. */
interface Segment {
  readonly firstEntry: number;
  readonly entryCount: number;
  readonly features: Uint32Array;
  /** Counted from `firstEntry`. */
  readonly entries: Uint16Array;
}

// A query searches each segment, so they are as large as two bytes can number and a merge can afford.
const MOST_ENTRIES = 65_536;
const MOST_PAIRS = 6_000_000;

/**
 * An inverted index from features to entry numbers, at six bytes a pair. Segments of equal size
 * are merged like the digits of a binary counter, so adding stays cheap between queries.
 */
export class Postings {
  private readonly segments: Segment[] = [];
  private entryCount = 0;

  /** Adds the next entry. Entries are numbered from 0. */
  add(features: Uint32Array): void {
    const entries = new Uint16Array(features.length);
    let segment: Segment = { firstEntry: this.entryCount++, entryCount: 1, features, entries };
    while (segment.entryCount < MOST_ENTRIES) {
      const last = this.segments.at(-1);
      if (last?.entryCount !== segment.entryCount) break;
      if (last.features.length + segment.features.length > MOST_PAIRS) break;
      this.segments.pop();
      segment = merge(last, segment);
    }
    this.segments.push(segment);
  }

  /** The weight that each entry shares with `query`, at `entry * VIEW_COUNT + view`. */
  sharedWeights(query: Profile): Float64Array {
    const shared = new Float64Array(this.entryCount * VIEW_COUNT);
    for (const segment of this.segments) {
      addShared(segment, query, shared.subarray(segment.firstEntry * VIEW_COUNT));
    }
    return shared;
  }
}

function addShared({ features, entries }: Segment, query: Profile, shared: Float64Array): void {
  for (let place = 0, at = 0; place < query.features.length; place++) {
    const feature = query.features[place] ?? 0;
    const weight = query.weights[place] ?? 0;
    const view = viewOf(feature);
    at = seek(features, feature, at);
    for (; at < features.length && features[at] === feature; at++) {
      const slot = (entries[at] ?? 0) * VIEW_COUNT + view;
      shared[slot] = (shared[slot] ?? 0) + weight;
    }
  }
}

function merge(older: Segment, newer: Segment): Segment {
  const [left, right] = [older.features, newer.features];
  const features = new Uint32Array(left.length + right.length);
  const entries = new Uint16Array(features.length);
  for (let at = 0, inLeft = 0, inRight = 0; at < features.length; at++) {
    const takeLeft =
      inRight === right.length ||
      (inLeft < left.length && (left[inLeft] ?? 0) <= (right[inRight] ?? 0));
    if (takeLeft) {
      features[at] = left[inLeft] ?? 0;
      entries[at] = older.entries[inLeft++] ?? 0;
    } else {
      features[at] = right[inRight] ?? 0;
      entries[at] = older.entryCount + (newer.entries[inRight++] ?? 0);
    }
  }
  return { firstEntry: older.firstEntry, entryCount: 2 * older.entryCount, features, entries };
}
