import type { FeatureSink } from "./features.js";
import { toSet } from "./hash-set.js";
import { resized } from "./lexer/tokens.js";

const RECENT_SLOTS = 8192;

/** Gathers features into a set. Most repeats are dropped on arrival, which halves the sorting. */
export class FeatureCollector implements FeatureSink {
  private count = 0;
  private features: Int32Array = new Int32Array(16_384);
  /** The latest feature with each ending. */
  private readonly recent = new Int32Array(RECENT_SLOTS);

  constructor() {
    // A fresh slot holds 0, and this is the only slot where that could pass for a feature.
    this.recent[0] = 1;
  }

  add(feature: number): void {
    if (this.count === this.features.length) this.features = resized(this.features, 2 * this.count);
    const slot = feature & (RECENT_SLOTS - 1);
    // Written whether new or not, since a branch here is mispredicted half the time.
    this.features[this.count] = feature;
    this.count += Number(this.recent[slot] !== feature);
    this.recent[slot] = feature;
  }

  /** Ends the gathering. */
  toSet(): Uint32Array {
    return toSet(new Uint32Array(this.features.buffer, 0, this.count));
  }
}
