import { expect, test } from "vitest";
import { type CaseRuling, flipCauses, verdictFlips } from "./index.js";

function ruling(caseId: string, score: number, reason: string): CaseRuling {
  return { caseId, type: "memory", family: "f", score, rule: "r@1", reason, explanation: "" };
}

const before = [
  ruling("d", 1, "match"),
  ruling("b", 0, "decoy"),
  ruling("a", 0, "decoy"),
  ruling("rounded", 2 / 3, "partial"),
  ruling("__proto__", 1, "match"),
];
const after = [
  ruling("a", 1, "match"),
  ruling("b", 1, "match"),
  ruling("d", 0, "hedged"),
  ruling("rounded", 0.666667, "partial"),
  ruling("new", 1, "match"),
];

test("finds each changed score, and lists the cases that only one side graded", () => {
  const { compared, flips, leftOut } = verdictFlips(before, after);
  expect(compared).toBe(4);
  expect(flips.map(({ caseId }) => caseId)).toEqual(["a", "b", "d"]);
  expect(leftOut).toEqual([
    { caseId: "__proto__", reason: "only-before" },
    { caseId: "new", reason: "only-after" },
  ]);
});

test("counts flips by cause, the commonest first", () => {
  expect(flipCauses(verdictFlips(before, after).flips)).toEqual([
    { type: "memory", direction: "up", before: "decoy", after: "match", cases: 2 },
    { type: "memory", direction: "down", before: "match", after: "hedged", cases: 1 },
  ]);
});
