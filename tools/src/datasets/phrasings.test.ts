import { expect, test } from "vitest";
import { maskedPhrasing, phrasingsOf, seedsNamed, shareSeen } from "./phrasings.js";

test("masks values, and drops a greeting", () => {
  expect(maskedPhrasing("Hi again. How much did Mara pay for an armchair?")).toBe(
    "how much did _ for a _",
  );
  expect(maskedPhrasing("How much did Kofi pay for a sewing machine?")).toBe(
    "how much did _ for a _",
  );
});

test("whoever has learnt version 1's phrasings has not learnt version 2's", () => {
  const learnt = phrasingsOf(1, seedsNamed("learnt", 15));
  expect(shareSeen(phrasingsOf(2, seedsNamed("new", 3)), learnt)).toBeLessThan(0.3);
  // The control: the measure does find phrasings that are really repeated.
  expect(shareSeen(phrasingsOf(1, seedsNamed("new", 3)), learnt)).toBeGreaterThan(0.8);
});
