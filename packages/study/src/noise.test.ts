import { expect, test } from "vitest";
import { reportWith } from "../test/reports.js";
import { seedNoise } from "./index.js";

const run = (seed: string, composite: number) =>
  reportWith(seed, { composite, standardError: 0.02 });

test("gives the spread over seeds, with the repeats of one averaged", () => {
  expect(seedNoise([run("a", 0.4), run("b", 0.45), run("b", 0.55), run("c", 0.6)])).toMatchObject({
    seeds: 3,
    composite: { mean: 0.5, standardDeviation: 0.1, min: 0.4, max: 0.6 },
    reportedError: 0.02,
  });
});

test("one seed has no deviation, rather than one of zero", () => {
  expect(seedNoise([run("a", 0.4)]).composite.standardDeviation).toBeNull();
  expect(() => seedNoise([])).toThrow("There are no runs");
});
