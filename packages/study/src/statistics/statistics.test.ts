import { expect, test } from "vitest";
import { correlation } from "./correlation.js";
import { criticalValue, meanInterval } from "./interval.js";

test.each([
  [1, 12.706],
  [10, 2.228],
  [11, 2.201],
  [20, 2.086],
  [120, 1.98],
])("Student's t for %i degrees of freedom is %f, as in the printed tables", (degrees, printed) => {
  expect(criticalValue(degrees)).toBeCloseTo(printed, 3);
});

test("1, 2 and 3 give 2 ± 4.302653 / √3", () => {
  expect(meanInterval([1, 2, 3])).toEqual({ value: 2, low: -0.484138, high: 4.484138 });
});

test("a correlation needs three points that vary", () => {
  const of = (...ys: number[]) => correlation(ys.map((y, x) => [x, y]));
  expect(of(1, 3, 2)).toBe(0.5);
  expect(of(1, 3)).toBeNull();
  expect(of(0.1, 0.1, 0.1)).toBeNull();
});
