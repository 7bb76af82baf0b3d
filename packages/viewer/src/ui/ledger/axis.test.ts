import { expect, test } from "vitest";
import { axisFor } from "./axis.js";

test("the axis has round ticks around the scores", () => {
  const { ticks, at } = axisFor([0.608, 0.695]);
  expect(ticks).toEqual([0.6, 0.62, 0.64, 0.66, 0.68, 0.7]);
  expect(at(0.65)).toBeCloseTo(50);
});

test.each([[[]], [[0]], [[1]], [[0.5]], [[-0.1, 1.2]]])(
  "it has a width and stays within 0 to 1 for %j",
  (values) => {
    const { ticks, at } = axisFor(values);
    expect(ticks.length).toBeGreaterThan(1);
    expect(ticks.every((tick) => tick >= 0 && tick <= 1)).toBe(true);
    expect([at(-1), at(2)]).toEqual([0, 100]);
  },
);
