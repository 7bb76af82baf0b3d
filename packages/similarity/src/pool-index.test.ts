import { expect, test } from "vitest";
import { file, functions, python } from "../test/programs.js";
import { buildBackground, buildKit, createDetector, similarityOf } from "./index.js";

const parts = functions("parts", 300);
const member = (index: number) => python(parts.slice(index, index + 3));

test("queries between additions give exactly what compare gives", () => {
  const background = buildBackground([0, 1, 2].map((index) => ({ files: member(index) })));
  const detector = createDetector({ background });
  const prints = parts.map((_, place) => detector.fingerprint(member(place)));
  const index = detector.createIndex();
  for (const [place, print] of prints.entries()) {
    if (place % 37 === 1) {
      const expected = prints
        .slice(0, place)
        .map((other, id) => ({ id: `${id}`, comparison: detector.compare(print, other) }))
        .filter(({ comparison }) => (similarityOf(comparison) ?? 0) >= 0.3);
      const hits = index.query(print, { minScore: 0.3 });
      expect(new Set(hits)).toEqual(new Set(expected));
      expect(hits[0]?.id).toBe(`${place - 1}`);
    }
    index.add(`${place}`, print);
  }
  expect(index.size).toBe(300);
});

test("finds an exact duplicate that has no features, and refuses what it cannot hold", () => {
  const detector = createDetector();
  const index = detector.createIndex();
  const print = detector.fingerprint([file("a.py", "")]);
  index.add("empty", print);
  expect(index.query(print, { minScore: 1 }).map(({ id }) => id)).toEqual(["empty"]);
  expect(() => index.add("empty", print)).toThrow("already holds empty");
  const foreign = createDetector({ kit: buildKit({}) }).fingerprint([]);
  expect(() => index.query(foreign)).toThrow("kit-mismatch");
});
