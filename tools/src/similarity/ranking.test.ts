import { expect, test } from "vitest";
import { rankingQuality } from "./ranking.js";

test("ties count a half and enter together, and the threshold is strict", () => {
  const copies = [0.9, 0.7].map((score) => ({ score, isCopy: true }));
  const others = [0.7, 0.1].map((score) => ({ score, isCopy: false }));
  expect(rankingQuality([...others, ...copies], 0.7)).toEqual({
    auc: 0.875,
    ap: 0.833333,
    f1: 0.8,
    fpr: 0,
    recall: 0.5,
  });
});
