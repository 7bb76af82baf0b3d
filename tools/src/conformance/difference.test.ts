import { expect, test } from "vitest";
import { difference } from "./difference.js";
import { checkVectors } from "./suite.js";

test("names a changed, missing or extra member", () => {
  expect(difference({ a: [1, 2] }, { a: [1, 2] })).toBeUndefined();
  expect(difference({ a: [1, 3] }, { a: [1, 2] })).toBe("result.a.1 is 3, expected 2");
  expect(difference({}, { a: 1 })).toBe("result.a is undefined, expected 1");
  expect(difference([1, 2], [1])).toBe("result.1 is 2, expected undefined");
});

test("a tolerance excuses small differences, and never NaN", () => {
  expect(difference(1000 + 1e-10, 1000, 1e-12)).toBeUndefined();
  expect(difference(0.5 + 1e-10, 0.5, 1e-12)).toBeDefined();
  expect(difference(NaN, 0.5, 1e-12)).toBeDefined();
});

test("a vector that throws has failed", () => {
  const result = checkVectors(["1", "2", "{"], (text) => difference(JSON.parse(text), 1));
  expect(result.figures).toEqual({ passed: 1, total: 3 });
  expect(result.mismatches).toHaveLength(2);
});
