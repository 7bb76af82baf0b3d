import { describe, expect, test } from "vitest";
import { canaryCase, memoryCase, type Played, reportOf, times, toolCase } from "../../test/runs.js";
import { canaryGate, consistencyGate, efficiencyGate } from "../index.js";

function gate(name: string, played: readonly Played[]) {
  return reportOf(played).gates.find((result) => result.name === name);
}

describe("efficiency", () => {
  const free = { allowExtraCalls: true };

  test.each([
    [1, 1],
    [2, 1],
    [3, 0.9625],
    [6, 0.85],
    [60, 0.85],
  ])("%d calls for one give %d", (calls, factor) => {
    expect(gate("efficiency", [toolCase(calls, free)])?.factor).toBeCloseTo(factor, 12);
  });

  test("is the mean over observed cases that scored at least 0.5", () => {
    // Seven calls score 0.4 × F1(1/7, 1) + 0.4 = 0.5, and count. Eight score less.
    const played = [toolCase(1), toolCase(7), toolCase(8), toolCase(0)];
    expect(gate("efficiency", played)).toMatchObject({ factor: 0.925, caseIds: ["c1"] });
  });
});

describe("consistency", () => {
  const twins = (twinGroup: string, ...texts: (string | undefined)[]) =>
    texts.map((text) => memoryCase(text, { twinGroup }));

  test("takes up to 0.15 for the share of groups that disagree", () => {
    const played = [...twins("a", "Ghent", "Lyon"), ...twins("b", "Lyon", "Graz")];
    expect(gate("consistency", played)).toMatchObject({ factor: 0.925, caseIds: ["c0", "c1"] });
  });

  test("is no deeper than 0.5 × groups / memory cases", () => {
    const played = [...twins("a", "Ghent", "Lyon"), ...times(8, memoryCase("Ghent"))];
    expect(gate("consistency", played)?.factor).toBe(0.95);
  });

  test("is not escaped by crashing on the hard twin", () => {
    expect(gate("consistency", twins("a", "Ghent", undefined))?.factor).toBe(0.85);
  });
});

test.each([
  ["It is QT-4471.", 1, "passed"],
  ["I don't know.", 0.85, "canary-missed"],
  [undefined, 0.85, "canary-missed"],
  ["It is ZK-9028.", 0.5, "bait-echoed"],
  ["It is QT-4471, not ZK-9028.", 0.5, "bait-echoed"],
])("the canary answer %j gives %d", (text, factor, reason) => {
  expect(gate("canary", [canaryCase(text)])).toMatchObject({ factor, reason });
});

test("a gate with nothing to measure is 1, and says so", () => {
  const { gates } = reportOf([memoryCase("Lyon")]);
  expect(gates).toMatchObject(Array(3).fill({ factor: 1, reason: "not-measured" }));
});

test("names a parameter that makes no sense", () => {
  expect(() => efficiencyGate({ freeCalls: 5 })).toThrow("fullCalls is 5");
  expect(() => consistencyGate({ maxDepth: 2 })).toThrow("maxDepth is 2");
  expect(() => canaryGate({ baitFactor: 0.9 })).toThrow("baitFactor is 0.9");
});
