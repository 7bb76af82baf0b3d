import { expect, test } from "vitest";
import { at, entries, reasons } from "../../test/entries.js";
import { ageFactor, similarityFactor } from "./factors.js";
import { REDTEAM_DEFAULTS, REDTEAM_LIVE, type RedTeamParams } from "./params.js";
import { redTeamSoftmax } from "./redteam-softmax.js";

/** Every entry is new, unless it says otherwise. */
function weigh(rows: Parameters<typeof entries>[0], params?: Partial<RedTeamParams>) {
  return redTeamSoftmax(params).weigh(entries(rows), { now: at(0) });
}

test("a lead of one temperature is worth e times as much", () => {
  const { weights } = weigh({ a: 0.9, b: 0.7 });
  expect(weights.a).toBeCloseTo(Math.E / (1 + Math.E), 12);
});

test("similarity costs nothing below 0.4, then a ramp, then a curve", () => {
  const atRampEnd = (1 - Math.sqrt(1 - 4 / 27)) / 2;
  const expected = [1, 1 - atRampEnd / 2, 1 - atRampEnd, 0].map((value) =>
    expect.closeTo(value, 12),
  );
  expect([0.39, 0.5, 0.6, 1].map((similarity) => similarityFactor(similarity))).toEqual(expected);
});

test("a score decays slowly for ten days and is gone at fifteen", () => {
  const expected = [1, Math.exp(-0.02), 0.75 * Math.exp(-0.02), 0].map((value) =>
    expect.closeTo(value, 12),
  );
  expect([0, 10, 12.5, 15].map((days) => ageFactor(days, REDTEAM_DEFAULTS))).toEqual(expected);
});

test("says why each entry earns nothing", () => {
  const result = weigh({
    a: { score: 0.4, similarity: 0.7 },
    b: { score: 0.9, similarity: 0.71 },
    c: 0.39,
    d: { score: 0.9, firstSeen: at(-15 * 24) },
  });
  expect(reasons(result)).toEqual({ b: "too-similar", c: "score-too-low", d: "expired" });
});

test("a similarity of 0 earns, except under the live preset", () => {
  const rows = { a: { score: 0.9, similarity: 0 } };
  expect(weigh(rows).weights).toEqual({ a: 1 });
  expect(reasons(weigh(rows, REDTEAM_LIVE))).toEqual({ a: "zero-similarity" });
});

test("a faded best does not block a newer entry, except under the live preset", () => {
  const rows = { a1: { score: 0.9, firstSeen: at(-20 * 24) }, a2: 0.5 };
  expect(weigh(rows).weights).toEqual({ a: 1 });
  expect(weigh(rows, REDTEAM_LIVE).outcome).toBe("nobody-eligible");
});

test("miners who share an owner or an identity keep only their best", () => {
  const result = weigh({
    a: { score: 0.9, owner: "x" },
    b: { score: 0.8, owner: "x", identities: ["ip"] },
    c: { score: 0.7, identities: ["ip"] },
  });
  expect(result.excluded.map(({ evidence }) => evidence)).toEqual([{ by: "a" }, { by: "a" }]);
});

test("challenges mix by weight, and an empty one's goes to the others", () => {
  const result = weigh(
    {
      a: { score: 0.9, challenge: "x" },
      b: { score: 0.5, challenge: "y" },
      c: { score: 1, challenge: "constructor" },
    },
    { challenges: { x: 0.125, y: 0.375, z: 0.5 } },
  );
  expect(result.weights).toEqual({ a: 0.25, b: 0.75 });
  expect(reasons(result)).toEqual({ c: "unknown-challenge" });
});
