import { type CaseResult, excuseRejectedDecoysRuleset } from "@tallyproof/composite";
import { randomStream } from "@tallyproof/core";
import { expect, test } from "vitest";
import { reportOf, reportWith } from "../test/reports.js";
import { compareRuns, honestResponder, perfectResponder } from "./index.js";

const runs = (...composites: number[]) =>
  composites.map((composite, seed) => reportWith(String(seed), { composite, cases: [] }));

test("pairing finds a lead that is far smaller than the spread between seeds", () => {
  const comparison = compareRuns(runs(0.2, 0.5, 0.8), runs(0.22, 0.53, 0.84));
  // The gaps are 0.02, 0.03 and 0.04: 0.03 ± 4.302653 × 0.01 / √3.
  expect(comparison.composite).toEqual({
    a: 0.5,
    b: 0.53,
    difference: 0.03,
    interval: { low: 0.005159, high: 0.054841 },
  });
  expect(comparison).toMatchObject({ ahead: "b", pairedBy: "seed" });
  expect(compareRuns(runs(0.22, 0.53, 0.84), runs(0.2, 0.5, 0.8)).ahead).toBe("a");
});

test("equal harnesses are told apart about one time in twenty", () => {
  const random = randomStream("coverage");
  const side = () => runs(...Array.from({ length: 5 }, () => 0.5 + 0.03 * random.normal()));
  const alarms = Array.from({ length: 1000 }, () => compareRuns(side(), side()).ahead);
  expect(alarms.filter(Boolean).length).toBeGreaterThan(30);
  expect(alarms.filter(Boolean).length).toBeLessThan(70);
});

test("one seed is paired by case, and gives the composite no interval", () => {
  const run = (meanBeforeGates: number, tool: number[], memory: number[]) => {
    const half = (type: string, scores: number[]) =>
      scores.map((score, at) => ({ caseId: type + at, type, family: "f", score }) as CaseResult);
    const cases = [...half("tool", tool), ...half("memory", memory)];
    return [reportWith("1", { meanBeforeGates, cases })];
  };
  const comparison = compareRuns(run(0.5, [0, 0, 0], [1, 1, 1]), run(0.75, [0, 0.5, 1], [1, 1, 1]));
  // Only the tool half differs: 0.25 ± 4.302653 × 0.5 × 0.5 / √3.
  expect(comparison.meanBeforeGates.interval).toEqual({ low: -0.371034, high: 0.871034 });
  expect(comparison).toMatchObject({
    pairedBy: "case",
    ahead: null,
    composite: { interval: null },
  });
  expect(comparison.families[0]).toEqual({
    type: "tool",
    family: "f",
    a: 0,
    b: 0.5,
    difference: 0.5,
  });
});

test("a repeat is averaged, and is not another seed", () => {
  const comparison = compareRuns([...runs(0.2, 0.5), ...runs(0.4)], runs(0.3, 0.5));
  expect(comparison.seeds).toEqual([
    { seed: "0", a: expect.closeTo(0.3), b: 0.3 },
    { seed: "1", a: 0.5, b: 0.5 },
  ]);
});

test("lists the runs that have no partner", () => {
  const otherSize = reportWith("1", { datasetHash: "other" });
  expect(compareRuns(runs(0.1, 0.2, 0.3), [...runs(0.1), otherSize]).leftOut).toEqual([
    { side: "a", seed: "1", reason: "other-dataset" },
    { side: "a", seed: "2", reason: "seed-not-shared" },
    { side: "b", seed: "1", reason: "other-dataset" },
  ]);
});

test("the order of the runs changes nothing", () => {
  const side = (ability: number) =>
    ["1", "2", "3"].map((seed) => reportOf(honestResponder(ability), seed));
  const [a, b] = [side(0.6), side(0.9)];
  expect(compareRuns(a.toReversed(), b)).toEqual(compareRuns(a, b.toReversed()));
});

test("refuses sides that cannot be compared", () => {
  const run = reportOf(perfectResponder, "1");
  expect(() => compareRuns([run], runs(1))).toThrow("The two sides share no dataset");
  const lenient = reportOf(perfectResponder, "1", excuseRejectedDecoysRuleset);
  expect(() => compareRuns([run], [lenient])).toThrow("scored under different rules: default@1");
});
