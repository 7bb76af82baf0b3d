import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf, visible } from "./excerpt.js";

test("marks that would reorder or hide text are spelt out, and other text is kept", () => {
  expect(visible("a\u202Eb\u0000\tשלום\n👩‍🔬")).toBe("a⟨U+202E⟩b⟨U+0000⟩\tשלום\n👩‍🔬");
});

test("the deciding words are shown however far into the answer they are", () => {
  const text = `${"a".repeat(100)}KEY${"b".repeat(100)}`;
  const excerpt = excerptOf(text, 8, { start: 100, end: 103 });
  expect(excerpt).toEqual({ before: "…aa", marked: "KEY", after: "bbb…", hidden: 195 });
});

test("an excerpt is a piece of the text, and what it hides is counted", () => {
  const place = fc.nat(60);
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{60}$/), place, place, place, (text, a, b, length) => {
      const span = { start: Math.min(a, b), end: Math.max(a, b) };
      const { before, marked, after, hidden } = excerptOf(text, length + 1, span);
      const shown = (before + marked + after).replaceAll("…", "");
      expect(text).toContain(shown);
      expect(shown.length + hidden).toBe(text.length);
      expect(text.slice(span.start, span.end).startsWith(marked)).toBe(true);
    }),
  );
});
