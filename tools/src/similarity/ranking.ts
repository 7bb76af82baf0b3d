import { round6 } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";

/** A detector's score for a pair, and whether people judged it a copy. */
export interface ScoredPair {
  readonly score: number;
  readonly isCopy: boolean;
}

/** AUC, average precision, best F1, and the false positive rate and recall above `threshold`. */
export function rankingQuality(
  pairs: readonly ScoredPair[],
  threshold: number,
): Record<"auc" | "ap" | "f1" | "fpr" | "recall", number> {
  const copies = pairs.filter(({ isCopy }) => isCopy).length;
  const others = pairs.length - copies;
  const ties = [...groupBy(pairs, ({ score }) => score)].sort(([a], [b]) => b - a);
  const quality = { auc: 0, ap: 0, f1: 0, fpr: 0, recall: 0 };
  let found = 0;
  let mistaken = 0;
  for (const [score, tie] of ties) {
    const gained = tie.filter(({ isCopy }) => isCopy).length;
    const lost = tie.length - gained;
    quality.auc += (lost * (found + gained / 2)) / Math.max(1, copies * others);
    found += gained;
    mistaken += lost;
    quality.ap += ((gained / Math.max(1, copies)) * found) / (found + mistaken);
    quality.f1 = Math.max(quality.f1, (2 * found) / (found + mistaken + copies));
    if (score <= threshold) continue;
    quality.fpr = mistaken / Math.max(1, others);
    quality.recall = found / Math.max(1, copies);
  }
  const { auc, ap, f1, fpr, recall } = quality;
  return {
    auc: round6(auc),
    ap: round6(ap),
    f1: round6(f1),
    fpr: round6(fpr),
    recall: round6(recall),
  };
}
