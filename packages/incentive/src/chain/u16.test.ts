import fc from "fast-check";
import { expect, test } from "vitest";
import { storedValues, toU16 } from "./u16.js";

test("the largest becomes 65535, halves go to even, and zeros are dropped", () => {
  // 65535 / 6 = 10922.5 and 65535 / 2 = 32767.5
  expect(toU16([9, 1, 4, 2], [6, 1, 1e-9, 3])).toEqual({
    uids: [9, 1, 2],
    values: [65535, 10922, 32768],
  });
  expect(toU16([0, 1], [0, 0])).toEqual({ uids: [], values: [] });
});

test("float32 can move a value by one", () => {
  const weights = [1, 0.5 - 1e-10];
  expect(toU16([0, 1], weights).values[1]).toBe(32767);
  expect(toU16([0, 1], weights, { precision: "float32" }).values[1]).toBe(32768);
});

test("neither the SDK's conversion nor the chain's changes what is already converted", () => {
  const weights = fc.array(fc.double({ min: 1e-9, max: 1, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(weights, (given) => {
      const once = toU16([...given.keys()], given);
      expect(toU16(once.uids, once.values, { precision: "float32" })).toEqual(once);
      expect(storedValues(once.values)).toEqual(once.values);
    }),
  );
});

test("the chain scales a row up, and keeps its zeros", () => {
  expect(storedValues([10, 0, 30])).toEqual([21845, 0, 65535]);
  expect(storedValues([0, 0])).toEqual([0, 0]);
});

test("names bad input", () => {
  expect(() => toU16([0, 1], [1, NaN])).toThrow("weights[1] is NaN");
  expect(() => toU16([-1], [1])).toThrow("uids[0] is -1");
  expect(() => toU16([0], [1, 2])).toThrow("1 uids and 2 weights");
  expect(() => toU16([], [])).toThrow("uids is empty");
});
