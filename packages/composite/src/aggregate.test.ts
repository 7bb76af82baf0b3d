import { expect, test } from "vitest";
import { canaryCase, memoryCase, reportOf, times } from "../test/runs.js";
import { aggregate, defaultRulesetV2 as ruleset, rulesetHash, stratifiedMean } from "./index.js";

const weights = { code: 0.6, docs: 0.3, speed: 0.1 };
const scored = (type: string, ...scores: number[]) => scores.map((score) => ({ type, score }));

test("the weights name the parts", () => {
  const cases = [...scored("code", 1, 0), ...scored("docs", 1), ...scored("speed", 0.5)];
  expect(aggregate(cases, { weights })).toMatchObject({
    composite: 0.65,
    standardError: 0.3,
    codeMean: 0.5,
    docsMean: 1,
    speedMean: 0.5,
  });
});

test("a part with no case gives its share to the others", () => {
  expect(aggregate([...scored("code", 1), ...scored("docs", 0)], { weights }).composite).toBe(
    0.666667,
  );
  expect(aggregate([], { weights }).composite).toBe(0);
});

test("the hash covers every part", () => {
  const moved = { ...weights, docs: 0.1, speed: 0.3 };
  expect(rulesetHash({ weights })).not.toBe(rulesetHash({ weights: moved }));
});

test.each([
  [scored("tests", 1), weights, 'no part "tests". Give each case a type from: code, docs, speed.'],
  [scored("code", 2), weights, "score is 2"],
  [scored("code", 1), { code: 60, docs: 40 }, "weights.code of the rules is 60"],
  [scored("code", 1), { code: 0.5 }, "add up to 0.5"],
  [null, weights, "cases is null. Pass a list."],
])("refuses %j under %j", (cases, given, message) => {
  expect(() => aggregate(cases as never[], { weights: given })).toThrow(message);
});

test("a gate's error is checked, though the formula may not read it", () => {
  const finding = { factor: 1, reason: "passed", explanation: "", standardError: NaN };
  const gates = [{ id: "odd@1", name: "odd", measure: () => finding }];
  expect(() => aggregate(scored("code", 1), { weights, gates })).toThrow("from odd@1 is NaN");
});

test("under fixed quotas, only the spread inside a family is error", () => {
  const errorOf = (scores: number[], families: string) =>
    stratifiedMean.average(scores, [...families]).standardError;
  expect(errorOf([1, 1, 0, 0], "aabb")).toBe(0);
  // Each family's variance is 1/2, for two cases: √(1 + 1) / 4.
  expect(errorOf([1, 0, 1, 0], "aabb")).toBeCloseTo(Math.SQRT2 / 4);
  expect(errorOf([1, 1, 0, 0], "abcd")).toBeCloseTo(Math.sqrt(1 / 3 / 4));
  expect(errorOf([1, 1, 0], "aab")).toBeCloseTo(Math.sqrt(1 / 3) / 3);
});

test("several canaries give the mean of their factors, and its error is in the composite's", () => {
  const canaries = ["QT-4471", "QT-4471", "No idea.", "ZK-9028"].map(canaryCase);
  const report = reportOf([...times(4, memoryCase("Ghent")), ...canaries], { ruleset });
  // The factors 1, 1, 0.85 and 0.5 have a mean of 0.8375, with an error of 0.117925.
  expect(report.gates[2]).toMatchObject({
    factor: 0.8375,
    standardError: 0.117925,
    reason: "bait-echoed",
  });
  expect(report.composite).toBe(0.628125);
  const ofMean = Math.sqrt(4 / 3) / 8;
  expect(report.standardError).toBeCloseTo(Math.hypot(0.8375 * ofMean, 0.75 * 0.117925), 5);
});

test.each(["QT-4471", "No idea.", "ZK-9028"])(
  "one canary, answered %s, costs what it did",
  (text) => {
    const run = [memoryCase("Ghent"), canaryCase(text)];
    expect(reportOf(run, { ruleset }).composite).toBe(reportOf(run).composite);
  },
);
