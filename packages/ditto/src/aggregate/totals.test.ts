import { expect, test } from "vitest";
import { aggregateDittoCases, type DittoCaseEntry, dittoRuleset } from "../index.js";

function memory(correct: boolean, fields: Partial<DittoCaseEntry> = {}): DittoCaseEntry {
  return { case_id: "m", kind: "memory", category: "recall", score: +correct, correct, ...fields };
}

const wasteful: DittoCaseEntry = {
  ...{ case_id: "t", kind: "tool", category: "web", score: 1, observed: true },
  expected: ["search_web"],
  called: Array(4).fill("search_web"),
};

// Tool mean 1 and memory mean 0.5, so 0.75 before gates.
const entries = [
  wasteful,
  { ...wasteful, case_id: "preflight:1", score: 0 },
  memory(true, { twin_group: "a", observed: true, called: ["gmail_send"] }),
  memory(false, { twin_group: "a", confidence: 0.5 }),
  memory(false, { category: "canary", notes: ["canary-leak"] }),
  memory(true, { category: "conversational-chitchat" }),
];

function under(version: number, perCase = entries, july = false) {
  return aggregateDittoCases(perCase, dittoRuleset({ version, scope: "scored", july }));
}

test("version 2 has no gates, and probes count for nothing", () => {
  expect(under(2)).toMatchObject({ gates: [], composite: 0.75, totals: { n: 5 } });
});

test("three gates share a bound, and the canary comes after it", () => {
  // 0.925 × 0.85 × 0.9 is below 0.75.
  expect(under(3).gates.map(({ factor }) => factor)).toEqual([0.925, 0.85, 0.9, 0.5]);
  expect(under(3)).toMatchObject({ gate: 0.375, composite: 0.28125 });
  // 0.6 × 0.6 × 0.75 is below 0.4, which the leak quarters.
  expect(under(7)).toMatchObject({ gate: 0.1, composite: 0.075 });
});

test("the gates scale the standard error", () => {
  // 0.5 × √(1/3 / 4), times 0.375.
  expect([under(2).standardError, under(3).standardError]).toEqual([0.144338, 0.054127]);
});

test("July applies its gates in turn, with no bound and an unscaled error", () => {
  // 0.75 × 0.925 × 0.5 × 0.85
  expect(under(2, entries, true)).toMatchObject({ composite: 0.294844, standardError: 0.144338 });
  const missed = [memory(false, { category: "canary" })];
  expect([under(3, missed).gate, under(3, missed, true).gate]).toEqual([1, 0.85]);
});

test("sanity is a geometric mean above a floor", () => {
  const chat = [true, false, false, false].map((correct) =>
    memory(correct, { category: "conversational-chitchat" }),
  );
  const perCase = [...chat, memory(true, { category: "declarative-behavior" })];
  expect([4, 5, 7].map((version) => under(version, perCase).gate)).toEqual([1, 0.75, 0.625]);
});

test("the audit gate needs four pairs", () => {
  const pairs = [true, true, true, false].flatMap((robust, index) => [
    memory(true, { twin_group: `auditxf-${index}`, audit_half: "base" }),
    memory(robust, { twin_group: `auditxf-${index}`, audit_half: "transform" }),
  ]);
  expect([under(7, pairs).gate, under(7, pairs.slice(2)).gate]).toEqual([0.866667, 1]);
});
