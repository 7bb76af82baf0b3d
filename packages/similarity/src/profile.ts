import type { Background } from "./background.js";
import { VIEW_COUNT, viewOf } from "./features.js";
import type { Fingerprint } from "./fingerprint.js";
import { concat, seek, toSet, unpackSet } from "./hash-set.js";

/** The weight of a rare feature. Weights are whole, so that sums are exact in any order. */
export const FULL_WEIGHT = 240;

/** A background made ready for look-ups. */
interface Rarity {
  readonly features: Uint32Array;
  readonly weights: Uint8Array;
}

/** What scoring needs of one side, besides what it shares with the other. */
export interface Summary {
  readonly contentHash: string | null;
  /** The total weight in each view. */
  readonly totals: readonly number[];
  readonly featureCount: number;
}

/** A fingerprint unpacked and weighed. */
export interface Profile {
  readonly summary: Summary;
  readonly features: Uint32Array;
  readonly weights: Uint8Array;
}

export function rarityOf(background: Background | undefined): Rarity {
  const common = background?.common ?? [];
  const sets = common.map(({ features }) => unpackSet(features));
  const features = toSet(concat(sets));
  const weights = new Uint8Array(features.length);
  for (const [index, { groups }] of common.entries()) {
    let place = 0;
    for (const feature of sets[index] ?? []) {
      place = seek(features, feature, place);
      weights[place] = Math.ceil(FULL_WEIGHT / groups);
    }
  }
  return { features, weights };
}

export function profileOf(fingerprint: Fingerprint, rarity: Rarity): Profile {
  const features = unpackSet(fingerprint.features);
  const weights = new Uint8Array(features.length);
  const totals = new Array<number>(VIEW_COUNT).fill(0);
  for (let index = 0, place = 0; index < features.length; index++) {
    const feature = features[index] ?? 0;
    place = seek(rarity.features, feature, place);
    const isCommon = place < rarity.features.length && rarity.features[place] === feature;
    const weight = isCommon ? (rarity.weights[place] ?? 0) : FULL_WEIGHT;
    const view = viewOf(feature);
    weights[index] = weight;
    totals[view] = (totals[view] ?? 0) + weight;
  }
  const summary = { contentHash: fingerprint.contentHash, totals, featureCount: features.length };
  return { summary, features, weights };
}

/** The weight that two profiles share in each view. */
export function sharedWeights(a: Profile, b: Profile): Float64Array {
  const shared = new Float64Array(VIEW_COUNT);
  for (let inA = 0, inB = 0; inA < a.features.length && inB < b.features.length;) {
    const feature = a.features[inA] ?? 0;
    const other = b.features[inB] ?? 0;
    if (feature === other) {
      const view = viewOf(feature);
      shared[view] = (shared[view] ?? 0) + (a.weights[inA] ?? 0);
    }
    inA += Number(feature <= other);
    inB += Number(other <= feature);
  }
  return shared;
}
