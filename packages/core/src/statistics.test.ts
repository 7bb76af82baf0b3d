import { expect, test } from "vitest";
import { mean, median, sampleVariance, standardError, sum } from "./statistics.js";

test("sum keeps a small term beside large ones", () => {
  expect(sum([1e100, 1, -1e100])).toBe(1);
});

test("hand-worked statistics of 1, 2, 3 and 6", () => {
  const values = [6, 1, 3, 2];
  expect([mean(values), median(values), sampleVariance(values)]).toEqual([3, 2.5, 14 / 3]);
  expect(standardError(values)).toBeCloseTo(1.080123, 6);
});

test("too few values give 0, never NaN", () => {
  expect([mean([]), median([]), sampleVariance([1]), standardError([])]).toEqual([0, 0, 0, 0]);
});
