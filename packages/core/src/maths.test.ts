import fc from "fast-check";
import { expect, test } from "vitest";
import { exp, log, log1p, pow, round6 } from "./maths.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const agrees = (ours, engines, ulps) =>
  Math.abs(ours - engines) <= ulps * Number.EPSILON * Math.abs(engines);

test("exp, log and log1p stay within two units in the last place of the engine's", () => {
  const options = { numRuns: 5000 };
  const evenly = fc.integer({ min: -7e8, max: 7e8 }).map((n) => n / 1e6);
  fc.assert(
    fc.property(evenly, (x) => agrees(exp(x), Math.exp(x), 2)),
    options,
  );
  const positive = fc.oneof(
    between(Number.MIN_VALUE, Number.MAX_VALUE),
    evenly.map((x) => 1 + x / 701),
  );
  fc.assert(
    fc.property(positive, (x) => agrees(log(x), Math.log(x), 2)),
    options,
  );
  fc.assert(
    fc.property(between(-0.999, 1e6), (x) => agrees(log1p(x), Math.log1p(x), 2)),
    options,
  );
});

test("the edges are exact", () => {
  expect([0, -Infinity, Infinity, 710, NaN].map(exp)).toEqual([1, 0, Infinity, Infinity, NaN]);
  expect(exp(-745)).toBe(Number.MIN_VALUE);
  expect([1, 0, -1, Infinity].map(log)).toEqual([0, -Infinity, NaN, Infinity]);
  expect(log1p(-1)).toBe(-Infinity);
});

test("whole powers are exact", () => {
  expect([pow(2, 10), pow(-3, 3), pow(2, -2), pow(0, 0), pow(0, 1.5)]).toEqual([
    1024, -27, 0.25, 1, 0,
  ]);
  expect(pow(4, 1.5)).toBeCloseTo(8, 13);
});

test("round6 takes halves upward", () => {
  expect([0.1234564, 0.0000005, 2 / 3].map(round6)).toEqual([0.123456, 0.000001, 0.666667]);
});
