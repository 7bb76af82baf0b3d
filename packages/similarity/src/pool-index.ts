import { InputError } from "@tallyproof/core";
import { checkKind, checkNumber, checkOptions, compareText } from "@tallyproof/core/internal";
import type { Algorithm } from "./algorithms.js";
import type { Measured, TooLittleEvidence } from "./comparison.js";
import { VIEW_COUNT } from "./features.js";
import type { Fingerprint } from "./fingerprint.js";
import { Postings } from "./postings.js";
import type { Profile, Summary } from "./profile.js";
import { leastOverlapFor, lengthOf, mostOverlap, scorePair } from "./score.js";

/** A member of a pool that a query found. The query is side `a`. */
export interface PoolHit {
  readonly id: string;
  /** Exactly what `compare` gives. It has too little evidence only for an exact duplicate. */
  readonly comparison: Measured | TooLittleEvidence;
}

/** Options of {@link PoolIndex.query}. */
export interface QueryOptions {
  /** The lowest score to list. Default 0. Members that share nothing at all are never listed. */
  readonly minScore?: number;
}

/**
 * A pool that is searched by feature rather than member by member. It keeps no fingerprint.
 * Both methods throw `FINGERPRINT_MISMATCH` for one made with another algorithm version or kit.
 */
export interface PoolIndex {
  readonly size: number;
  /** @throws {@link InputError} `DUPLICATE_ID` */
  add(id: string, fingerprint: Fingerprint): void;
  /** Every exact duplicate, then every member that reaches `minScore`: best first, ties by id. */
  query(fingerprint: Fingerprint, options?: QueryOptions): PoolHit[];
}

export function createPoolIndex(
  profileOf: (fingerprint: Fingerprint) => Profile,
  algorithm: Algorithm,
): PoolIndex {
  const postings = new Postings();
  const members: { readonly id: string; readonly summary: Summary }[] = [];
  const ids = new Set<string>();
  // Every query reads these for every member, so they lie together, away from the rest.
  const totals: number[] = [];
  const lengths: number[] = [];
  const entriesByContent = new Map<string | null, Set<number>>();

  function add(id: string, fingerprint: Fingerprint): void {
    if (ids.has(checkKind("id", id, "text"))) {
      throw new InputError("DUPLICATE_ID", `The index already holds ${id}. Add each member once.`);
    }
    const { summary, features } = profileOf(fingerprint);
    ids.add(id);
    totals.push(...summary.totals);
    lengths.push(lengthOf(summary, algorithm));
    const twins = entriesByContent.get(summary.contentHash) ?? new Set();
    entriesByContent.set(summary.contentHash, twins.add(members.length));
    members.push({ id, summary });
    postings.add(features);
  }

  function query(fingerprint: Fingerprint, options?: QueryOptions): PoolHit[] {
    const { minScore = 0 } = checkOptions("options", options);
    checkNumber("minScore", minScore, { min: 0, max: 1 });
    const profile = profileOf(fingerprint);
    const { summary } = profile;
    const shared = postings.sharedWeights(profile);
    const hits: PoolHit[] = [];
    const least = leastOverlapFor(minScore, algorithm);
    const twins = entriesByContent.get(summary.contentHash);
    const ownLength = lengthOf(summary, algorithm);
    members.forEach((member, entry) => {
      const first = entry * VIEW_COUNT;
      const isOther = !twins?.has(entry);
      const length = Math.min(ownLength, lengths[entry] ?? 0);
      if (isOther && mostOverlap(summary, totals, shared, first, length) < least) return;
      const byView = shared.subarray(first, first + VIEW_COUNT);
      if (!byView.some(Boolean) && isOther) return;
      const hit = {
        id: member.id,
        comparison: scorePair(summary, member.summary, byView, algorithm),
      };
      if (rankOf(hit) >= minScore) hits.push(hit);
    });
    return hits.sort((a, b) => rankOf(b) - rankOf(a) || compareText(a.id, b.id));
  }

  return {
    get size() {
      return members.length;
    },
    add,
    query,
  };
}

/** The score, but above every score for an exact duplicate, and below if there is none. */
function rankOf({ comparison }: PoolHit): number {
  if (comparison.exactDuplicate) return 2;
  return comparison.kind === "measured" ? comparison.score : -1;
}
