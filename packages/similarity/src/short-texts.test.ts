import { expect, test } from "vitest";
import { compareShortTexts } from "./short-texts.js";

test("counts shared letter pairs, whatever the case and spacing", () => {
  // 12 pairs each, of which 11 are shared.
  expect(compareShortTexts("abcdef ghijklm", "ABCDEFGHIJKLz")).toMatchObject({ score: 0.916667 });
});

test("gives no figure for texts too short or too long", () => {
  expect(compareShortTexts("", "")).toMatchObject({ side: "both", exactDuplicate: false });
  expect(compareShortTexts("a".repeat(1001), "a")).toMatchObject({ reason: "text-too-long" });
});
