import { mean, round6 } from "@tallyproof/core";
import type { Measured, TooLittleEvidence } from "./comparison.js";
import type { Summary } from "./profile.js";

export function scorePair(
  a: Summary,
  b: Summary,
  shared: Float64Array,
): Measured | TooLittleEvidence {
  const exactDuplicate = a.contentHash !== null && a.contentHash === b.contentHash;
  const [thinA, thinB] = [a.featureCount < 60, b.featureCount < 60];
  if (thinA || thinB) {
    return {
      kind: "too-little-evidence",
      side: thinA ? (thinB ? "both" : "a") : "b",
      exactDuplicate,
    };
  }
  const within = ({ totals }: Summary): number =>
    round6(mean([0, 1, 2].map((view) => (shared[view] ?? 0) / Math.max(1, totals[view] ?? 0))));
  const containment = { aInB: within(a), bInA: within(b) };
  return { kind: "measured", score: Math.max(within(a), within(b)), containment, exactDuplicate };
}
