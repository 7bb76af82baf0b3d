import { expect, test } from "vitest";
import { lowerCase, normalForm } from "./normal-form.js";
import { assertedPhrase, mentions } from "./occurrences.js";
import { daysIn, findAmount } from "./quantities.js";

test.each([
  [' Oslo. "', "oslo."],
  ["\u0085A\u00a0\u3000B\n", "a b"],
  ["\ufeffA", "\ufeffa"],
  ["İZMİR ΟΔΟΣ", "izmir οδοσ"],
])("the normal form of %j is %j", (text, normal) => {
  expect(normalForm(text)).toBe(normal);
});

test("capitals that came after Unicode 15 stay as they are", () => {
  expect(lowerCase("\ua7cb\u{10d50}\u{10400}")).toBe("\ua7cb\u{10d50}\u{10428}");
});

test.each([
  ["5kg", "5", true],
  ["5, i think", "5", false],
  ["anaïs", "Ana", true],
  ["banana", "Ana", false],
  ["in may", "May", false],
  ["anything", "", false],
])("whether %j mentions %j", (text, value, result) => {
  expect(mentions(text, value)).toBe(result);
});

test("a negator reaches across intensifiers and no further", () => {
  expect(assertedPhrase("you don't really even love it", ["love"])).toBeUndefined();
  expect(assertedPhrase("you don't much love it", ["love"])).toBe("love");
  expect(assertedPhrase("never love, then love", ["love"])).toBe("love");
});

test.each([
  ["about three weeks", 21n],
  ["0 days or a month", 30n],
  ["1,5 weeks", 10n],
  ["1.500 days", 1500n],
  ["0.100 years", 36n],
  ["a three-week trip", undefined],
])("the days in %j", (text, days) => {
  expect(daysIn(text)).toBe(days);
});

test("an amount with thousands needs its cents", () => {
  expect(findAmount("It is $1,200.", "120000")).toBeUndefined();
  expect(findAmount("It is $1,200.00.", "120000")).toBe("1,200.00");
  expect(findAmount("-1200 EUR", "120000")).toBe("1200");
});
