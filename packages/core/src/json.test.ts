import canonicalize from "canonicalize";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hashJson, sha256 } from "./hash.js";
import { canonicalJson, isJson } from "./json.js";

test("agrees with an independent implementation of RFC 8785", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => canonicalJson(value) === canonicalize(value)),
    { numRuns: 500 },
  );
});

test("sorts keys as text, numeric ones too, and drops undefined fields", () => {
  expect(canonicalJson({ b: undefined, 10: 1, 9: -0, a: [] })).toBe('{"10":1,"9":0,"a":[]}');
});

test.each([
  [{ score: NaN }, "score holds NaN"],
  [{ seed: 1n }, "seed holds a value of type BigInt"],
  [{ weights: new Map() }, "weights holds a value of type Map"],
  [{ list: [undefined] }, "list holds a value of type Undefined"],
])("refuses what JSON would change: %#", (value, message) => {
  expect(() => canonicalJson(value)).toThrow(message);
});

test("refuses a cycle", () => {
  const loop = { next: {} };
  loop.next = loop;
  expect(() => canonicalJson(loop)).toThrow("next is circular");
});

test("isJson bounds the nesting", () => {
  const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
  expect([64, 65, 100_000].map((depth) => isJson(nested(depth)))).toEqual([true, false, false]);
  expect(isJson(JSON.parse("[1e999]"))).toBe(false);
});

test("hashing a value is hashing its canonical text", () => {
  const values = fc.jsonValue({
    stringUnit: fc.oneof(
      fc.constantFrom("a", "\ud800", "\x7f"),
      fc.string({ unit: "binary", maxLength: 1 }),
    ),
  });
  fc.assert(fc.property(values, (value) => hashJson(value) === sha256(canonicalJson(value))));
});

test("hashes are SHA-256 of the canonical text", () => {
  expect(sha256("abc")).toBe("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  expect(hashJson({ b: 1, a: "é" })).toBe(sha256('{"a":"é","b":1}'));
});
