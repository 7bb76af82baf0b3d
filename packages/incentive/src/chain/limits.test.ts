import { expect, test } from "vitest";
import { limitWeights } from "./limits.js";

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 5));

test("keeps the positive weights, or spreads evenly if there are none", () => {
  expect(limitWeights([3, 0, 1])).toEqual({ uids: [0, 2], shares: [0.75, 0.25] });
  expect(limitWeights([0, 0])).toEqual({ uids: [0, 1], shares: [0.5, 0.5] });
});

test("pads too few", () => {
  const { shares } = limitWeights([1, 0, 0], { minAllowedWeights: 2 });
  expect(shares).toEqual(near(0.99998, 0.00001, 0.00001));
});

test("caps the largest, and the others keep their proportions", () => {
  expect(limitWeights([16, 3, 1], { maxWeightLimit: 0.5 }).shares).toEqual(near(0.5, 0.375, 0.125));
});

test("leaves out the lowest, but never below the least count", () => {
  expect(limitWeights([1, 2, 3, 4], { excludeQuantile: 65535, minAllowedWeights: 2 }).uids).toEqual(
    [2, 3],
  );
});
