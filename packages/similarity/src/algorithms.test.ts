import { expect, test } from "vitest";
import { functions, python, scoreOf } from "../test/programs.js";
import { OPENED } from "../test/wrappings.js";
import { buildBackground, buildKit, createDetector } from "./index.js";

const [first, second] = [createDetector(), createDetector({ algorithmVersion: 2 })];
const code = functions("original").join("");

test("a call that names no algorithm gets the first, which does not look inside", () => {
  const print = first.fingerprint(OPENED["base64 of gzip"](code));
  expect([print.algorithmVersion, print.legibility]).toEqual([1, undefined]);
  expect(first.compare(print, first.fingerprint(python([code]))).kind).toBe("too-little-evidence");
});

test("fingerprints of two algorithms are never compared", () => {
  const [a, b] = [first, second].map((detector) => detector.fingerprint(python([code])));
  expect(second.compare(a, b)).toEqual({ kind: "failed", reason: "algorithm-mismatch" });
});

test("the second algorithm takes a kit and a background of the first", () => {
  const kit = buildKit({ revisions: [python([code])] });
  const detector = createDetector({ algorithmVersion: 2, kit, background: buildBackground([]) });
  const [a, b] = ["a", "b"].map((seed) => python([code, ...functions(seed, 3)]));
  expect(scoreOf(a, b, detector)).toBeLessThan(0.3);
  expect(() => createDetector({ algorithmVersion: 3 })).toThrow("no similarity algorithmVersion 3");
});

test("two thirds in common convicts a long program, and not a short one", () => {
  const scores = (count) => {
    const lines = (seed) => functions(seed, 40).join("").split("\n");
    const [a, b] = ["a", "b"].map((seed) =>
      python([...lines("both").slice(0, 2 * count), ...lines(seed).slice(1, count + 1)]),
    );
    return [first, second].map((detector) => scoreOf(a, b, detector));
  };
  const [[shortBefore, short], [longBefore, long]] = [scores(3), scores(100)];
  expect([shortBefore > 0.7, short > 0.7, long > 0.7]).toEqual([true, false, true]);
  expect(long).toBeGreaterThanOrEqual(longBefore);
});

test("padding a short copy does not earn it the allowance", () => {
  const short = functions("short", 2);
  expect(scoreOf(python(short), python([...short, code]), second)).toBeGreaterThan(0.75);
});

test("the index scores as compare does", () => {
  const prints = [1, 2, 5].map((count) => second.fingerprint(python(functions("a", count))));
  const index = second.createIndex();
  prints.forEach((print, id) => index.add(`${id}`, print));
  expect(index.query(prints[0]).map(({ comparison }) => comparison)).toEqual(
    prints.map((print) => second.compare(prints[0], print)),
  );
});
