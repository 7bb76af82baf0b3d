import fc from "fast-check";
import { expect, test } from "vitest";
import * as oracle from "../../test/yuma-oracle/arithmetic.js";
import { chainMaths } from "./chain-maths.js";
import { ONE } from "./fixed-point.js";

const between = (min: number, max: number) => fc.noBias(fc.bigInt(BigInt(min), BigInt(max)));
const RUNS = { numRuns: 2000 };

test("products and quotients equal those of big integers", () => {
  const value = between(-1000 * ONE, 1000 * ONE);
  fc.assert(
    fc.property(value, value, (a, b) => {
      expect(chainMaths.mul(Number(a), Number(b))).toBe(Number(oracle.mul(a, b)));
      expect(chainMaths.div(Number(a), Number(b))).toBe(Number(oracle.div(a, b)));
    }),
    RUNS,
  );
});

test("a result just under a whole number, which a double rounds up, is mended", () => {
  // (1 - ulp)(1 + ulp) = 1 - ulp², and (1 - ulp) / (1 + ulp) = 1 - 2 ulp + 2 ulp² - …
  expect(chainMaths.mul(ONE - 1, ONE + 1)).toBe(ONE - 1);
  expect(chainMaths.div(ONE - 1, ONE + 1)).toBe(ONE - 2);
  const near = between(ONE - 40, ONE + 40);
  fc.assert(
    fc.property(near, near, (a, b) => {
      expect(chainMaths.mul(Number(-a), Number(b))).toBe(Number(oracle.mul(-a, b)));
      expect(chainMaths.div(Number(a), Number(b))).toBe(Number(oracle.div(a, b)));
    }),
    RUNS,
  );
});

test("exp equals the series in big integers, on both sides of where doubles stop", () => {
  const edges = fc.constantFrom(...[0, 1, -1, 13, -13, 20, -20].map((x) => BigInt(x * ONE)));
  fc.assert(
    fc.property(fc.oneof(edges, between(-22 * ONE, 22 * ONE), between(12 * ONE, 14 * ONE)), (x) => {
      expect(chainMaths.exp(Number(x))).toBe(oracle.exp(x));
    }),
    RUNS,
  );
});

test("half the stake is enough for a consensus at the default kappa, and not just above it", () => {
  expect(chainMaths.consensus([9, 5, 7], [ONE / 2, ONE / 2, 0], 32_767)).toBe(9);
  expect(chainMaths.consensus([9, 5, 7], [ONE / 2, ONE / 2, 0], 32_768)).toBe(5);
});

test("refuses a result that would not be exact", () => {
  expect(() => chainMaths.div(ONE, 1)).toThrow("The quotient is");
});

test.each<[number[], number[], number, string]>([
  [[NaN, 5], [1, 1], 32_767, "weights[0] is NaN"],
  [[9, 5], [1, -1], 32_767, "stakes[1] is -1"],
  [[9, 5], [1, 1], 0.5, "kappa is 0.5"],
  [[9], [1, 1], 32_767, "weights has 1 items and stakes has 2"],
])("a consensus refuses bad input by name (%#)", (weights, stakes, kappa, message) => {
  expect(() => chainMaths.consensus(weights, stakes, kappa)).toThrow(message);
});
