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

test.each([1, 2])(
  "a least score leaves out only what is below it, under algorithm %i",
  (algorithmVersion) => {
    const detector = createDetector({ algorithmVersion });
    const index = detector.createIndex();
    const printOf = (start, length) =>
      detector.fingerprint(python(parts.slice(start, start + length)));
    for (let place = 0; place < 24; place++) index.add(`${place}`, printOf(place % 8, 1 + place));
    for (const print of [printOf(0, 2), printOf(3, 9), printOf(12, 30)]) {
      const all = index.query(print);
      for (const [rank, { comparison }] of all.entries()) {
        const minScore = similarityOf(comparison) ?? 0;
        expect(index.query(print, { minScore }).slice(0, rank + 1)).toEqual(all.slice(0, rank + 1));
      }
    }
  },
);
