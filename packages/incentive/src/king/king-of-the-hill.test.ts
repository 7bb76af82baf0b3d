import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { at, entries, reasons, shares } from "../../test/entries.js";
import { kingOfTheHill } from "./king-of-the-hill.js";
import { DITTO_AUGUST, DITTO_JULY, type KingParams } from "./params.js";

type Rows = Parameters<typeof entries>[0];
const weigh = (rows: Rows, params?: Partial<KingParams>) =>
  kingOfTheHill(params).weigh(entries(rows));
const champion = (rows: Rows, params?: Partial<KingParams>) => weigh(rows, params).champion?.id;

describe("the published rule", () => {
  test("the champion holds 90% and the next four split the rest", () => {
    const result = weigh({ a: 0.8, b: 0.83, c: 0.7, d: 0.6, e: 0.5, f: 0.5 });
    expect(shares(result)).toEqual({ a: 0.9, b: 0.025, c: 0.025, d: 0.025, e: 0.025 });
    expect(reasons(result)).toEqual({ f: "outranked" });
  });

  test("finds the tail among hundreds, the senior first among equals", () => {
    const field = Array.from({ length: 300 }, (_, index) => [
      `m${index}x`,
      ((index * 37) % 100) / 200,
    ]);
    const { payouts } = weigh({ a: 0.9, ...Object.fromEntries(field) });
    expect(payouts.map(({ id }) => id)).toEqual(["a", "m27x", "m127x", "m227x", "m54x"]);
  });

  test("a lone champion's share of 0.9 is all of the weight", () => {
    expect(weigh({ a: 0.5 })).toMatchObject({ weights: { a: 1 }, payouts: [{ share: 0.9 }] });
  });

  test("a challenger must lead by more than 5%", () => {
    expect(champion({ a: 0.6, b: 0.6299 })).toBe("a");
    expect(weigh({ a: 0.6, b: 0.6301 }).challenges).toEqual([
      {
        challenger: "b",
        holder: "a",
        score: 0.6301,
        holderScore: 0.6,
        band: 0.03,
        basis: "margin",
        won: true,
      },
    ]);
  });

  test("each challenger meets the champion, not its neighbour", () => {
    expect(champion({ a: 0.6, b: 0.62, c: 0.64, d: 0.66 })).toBe("c");
  });

  test("noise widens the band, by the larger of a run's error and the validators' spread", () => {
    const a = { score: 0.6, error: 0.03, spread: 0.01 };
    const result = weigh({ a, b: { score: 0.68, error: 0.01, spread: 0.04 } });
    // 1.64 × sqrt(0.03² + 0.04²)
    expect(result.challenges).toMatchObject([
      { band: expect.closeTo(0.082), basis: "noise", won: false },
    ]);
    expect(champion({ a, b: 0.68 })).toBe("b");
  });

  test("copies, zeros, short runs and other versions earn nothing", () => {
    const result = kingOfTheHill().weigh(
      entries({
        a: { score: 0.5, size: "full", cases: 100 },
        b: { score: 0.9, duplicateOf: "a" },
        c: 0,
        d: { score: 0.9, size: "medium" },
        e: { score: 0.9, cases: 99 },
        f: { score: 0.9, version: 2 },
      }),
      { version: 1 },
    );
    expect(result.weights).toEqual({ a: 1 });
    expect(reasons(result)).toEqual({
      b: "duplicate",
      c: "zero-score",
      d: "run-too-short",
      e: "run-too-short",
      f: "other-version",
    });
  });

  test("the least run that earns is a parameter", () => {
    const rows: Rows = { a: { score: 0.5, size: "small", cases: 12 } };
    expect(champion(rows, { minSize: "small", minCases: 0 })).toBe("a");
  });

  test("first seen is an instant, whatever its zone, and ids settle equal ones", () => {
    const a = { score: 0.5, firstSeen: "2026-07-01T00:00:00.000001Z" };
    expect(champion({ a, b: { score: 0.5, firstSeen: "2026-07-01T02:00:00+02:00" } })).toBe("b");
    expect(champion({ b: a, a })).toBe("a");
  });

  test("warns that a champion above 0.952 is unbeatable, which the headroom cap mends", () => {
    expect(weigh({ a: 0.952 }).warnings).toEqual([]);
    const locked = weigh({ a: 0.96, b: 1 });
    expect(locked).toMatchObject({
      champion: { id: "a" },
      warnings: [{ code: "champion-unbeatable" }],
    });
    expect(weigh({ a: 0.96, b: 0.979 }, { headroomCap: 0.5 })).toMatchObject({
      challenges: [{ band: expect.closeTo(0.02), basis: "headroom", won: false }],
      warnings: [],
    });
    expect(champion({ a: 0.96, b: 0.981 }, { headroomCap: 0.5 })).toBe("b");
  });

  test("names a parameter that is out of range or misspelt", () => {
    expect(() => kingOfTheHill({ margin: 1.5 })).toThrow("margin is wrong");
    expect(() => kingOfTheHill({ z: NaN })).toThrow("z is wrong");
    expect(() => kingOfTheHill({ marjin: 0.1 } as Partial<KingParams>)).toThrow('"marjin"');
  });
});

describe("owners", () => {
  test("many hotkeys do not let one owner fill the tail", () => {
    const result = weigh({
      a: 0.8,
      b: { score: 0.7, owner: "x" },
      c: { score: 0.6, owner: "x" },
      d: 0.1,
    });
    expect(shares(result)).toEqual({ a: 0.9, b: 0.05, d: 0.05 });
    expect(reasons(result)).toEqual({ c: "superseded" });
  });

  test("a small improvement keeps its seniority", () => {
    const result = weigh({ a1: 0.8, b: 0.82, a2: 0.81 });
    expect(result.champion?.id).toBe("a2");
    expect(result.excluded).toMatchObject([{ id: "a1", evidence: { lendsSeniority: true } }]);
  });

  test("early junk buys none, however noisy it is", () => {
    expect(champion({ a1: 0.1, b: 0.8, a2: 0.81 })).toBe("b");
    const noisy = { a1: { score: 0.1, spread: 0.5 }, b: 0.8, a2: { score: 0.81, error: 0.01 } };
    expect(champion(noisy)).toBe("b");
  });

  test("seniority does not pass along a chain of small steps", () => {
    expect(champion({ a1: 0.7, b: 0.76, a2: 0.73, a3: 0.76 })).toBe("b");
  });

  test.each([
    ["regains the crown with a lower score", { a1: 0.6, b: 0.635, a2: 0.62 }, "a2", "b"],
    ["loses the crown by improving", { a1: 0.8, b: 0.83, a2: 0.85 }, "b", "a2"],
  ])("warns when an owner %s, which replay prevents", (_, rows, thinned, replayed) => {
    expect(weigh(rows)).toMatchObject({
      champion: { id: thinned },
      warnings: [{ code: "resubmission-moved-crown" }],
    });
    const replay = weigh(rows, { owners: "replay" });
    expect(replay.champion?.id).toBe(replayed);
    expect(replay.payouts).toHaveLength(2);
  });

  test("Ditto's July code lets a hotkey rank twice, and pays it once", () => {
    const result = weigh({ a: 0.8, b1: 0.7, b2: 0.6 }, DITTO_JULY);
    expect(shares(result)).toEqual({ a: 0.9, b2: 0.05 });
    expect(reasons(result)).toEqual({ b1: "paid-once" });
  });
});

describe("Ditto's August rule", () => {
  const pooling = { ...DITTO_AUGUST, tiePooling: true };

  test("pays by rank, behind an absolute margin", () => {
    const result = weigh({ a: 0.6, b: 0.608, c: 0.614 }, DITTO_AUGUST);
    expect(shares(result)).toEqual({ b: 0.65, c: 0.14, a: 0.1 });
  });

  test("narrows the band for high scores from version 6", () => {
    const rows = (version: number) => ({
      a: { score: 0.9, version },
      b: { score: 0.905, version },
    });
    expect(champion(rows(5), DITTO_AUGUST)).toBe("a");
    const [challenge] = weigh(rows(6), DITTO_AUGUST).challenges;
    expect(challenge?.band).toBeCloseTo(0.007 * Math.exp(-0.6), 12);
  });

  test("a steady lead on shared seeds beats wide errors", () => {
    const a = { score: 0.6, error: 0.05, seedScores: { 1: 0.5, 2: 0.7 } };
    const b = { score: 0.6, error: 0.05, seedScores: { 1: 0.51, 2: 0.71 } };
    expect(champion({ a, b }, DITTO_AUGUST)).toBe("b");
    expect(champion({ a, b: { ...b, seedScores: { 1: 0.51, 3: 0.71 } } }, DITTO_AUGUST)).toBe("a");
  });

  test("ties pool their shares", () => {
    expect(shares(weigh({ a: 0.8, b: 0.8, c: 0.5 }, pooling))).toEqual({
      a: 0.395,
      b: 0.395,
      c: 0.1,
    });
  });

  test("behind an unbeatable champion, those tied at the top split everything", () => {
    const result = weigh({ a: 0.998, b: 1, c: 1, d: 0.9 }, pooling);
    expect(result).toMatchObject({ champion: { id: "a" }, weights: { b: 0.5, c: 0.5 } });
  });
});

test.each([{}, DITTO_JULY, DITTO_AUGUST, { margin: 0, z: 0 }, { headroomCap: 0 }])(
  "a tie never takes the crown: %j",
  (params) => {
    const mechanism = kingOfTheHill(params);
    const score = fc.double({ min: 1e-6, max: 1, noNaN: true });
    fc.assert(
      fc.property(score, fc.option(score, { nil: undefined }), (tied, error) => {
        const rows = { z: { score: tied, error }, a: { score: tied, error, firstSeen: at(1e-3) } };
        return mechanism.weigh(entries(rows)).champion?.id === "z";
      }),
    );
  },
);
