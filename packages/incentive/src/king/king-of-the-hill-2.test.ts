import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyEntries, at, entries, reasons, shares } from "../../test/entries.js";
import { kingOfTheHill, kingOfTheHill2 } from "../index.js";
import { resolveConfig } from "../internal/index.js";

const king = kingOfTheHill2();
const LADDER = entries({ a: 0.6, b: 0.62, c: 0.645 });

// Each trap: the entries, the context, and whom the published rule and version 2 crown.
describe.each([
  ["departure-moved-crown", LADDER, { registered: ["b", "c"] }, "b", "c"],
  ["departure-moved-crown", LADDER, { banned: ["a"] }, "b", "c"],
  [
    "band-widened",
    entries({ a: { score: 0.62, error: 0.01, spread: 0.198 }, b: { score: 0.94, error: 0.01 } }),
    {},
    "a",
    "b",
  ],
  [
    "band-widened",
    entries({ a: { score: 0.62, error: 0.198 }, b: { score: 0.66, error: 0.01 } }),
    {},
    "a",
    "b",
  ],
  ["champion-unbeatable", entries({ a: 0.96, b: 0.99 }), {}, "a", "b"],
  ["resubmission-moved-crown", entries({ a1: 0.6, b: 0.64, a2: 0.62 }), {}, "a2", "b"],
  ["resubmission-moved-crown", entries({ a1: 0.6, b: 0.625, a2: 0.65 }), {}, "b", "a2"],
])("%s, case %#", (code, field, context, published, second) => {
  test("the published rule falls into it, and warns", () => {
    const { champion, warnings } = kingOfTheHill().weigh(field, context);
    expect([champion.id, warnings.map((warning) => warning.code)]).toEqual([published, [code]]);
  });
  test("version 2 does not", () => {
    expect(king.weigh(field, context)).toMatchObject({ champion: { id: second }, warnings: [] });
  });
});

test("it keeps the published shares, margin and noise band", () => {
  const field = entries({
    a: { score: 0.6, error: 0.03 },
    b: { score: 0.66, error: 0.03 },
    c: 0.62,
  });
  const weighing = king.weigh(field);
  expect(shares(weighing)).toEqual({ a: 0.9, b: 0.05, c: 0.05 });
  expect(weighing.challenges).toEqual(kingOfTheHill().weigh(field).challenges);
});

test("a floor keeps the kit from being paid, on a lucky run too", () => {
  const field = entries({
    a: 0.7,
    kit: { score: 0.31, error: 0.01 },
    work: { score: 0.32, error: 0.01 },
  });
  expect(reasons(kingOfTheHill2({ floor: 0.3 }).weigh(field))).toEqual({ kit: "below-floor" });
  expect(kingOfTheHill().weigh(field).warnings).toMatchObject([{ code: "tail-has-no-floor" }]);
});

test("it asks for no number of cases, and the published rule says that it does", () => {
  const field = entries({ a: { score: 0.7, cases: 20, size: "small" } });
  expect(king.weigh(field).weights).toEqual({ a: 1 });
  expect(kingOfTheHill().weigh(field).warnings).toMatchObject([{ code: "runs-too-short" }]);
});

test("an incumbent tells that a former champion left before the challenger came", () => {
  expect(king.weigh(LADDER, { registered: ["b", "c"], incumbent: "b" }).champion.id).toBe("b");
});

test("nobody's leaving but the champion's moves the crown", () => {
  const keys = fc.subarray(["a", "b", "c", "d", "e", "f"]);
  fc.assert(
    fc.property(anyEntries, keys, keys, (field, present, leaving) => {
      const { champion } = king.weigh(field, { registered: present });
      const registered = present.filter(
        (key) => key === champion?.hotkey || !leaving.includes(key),
      );
      expect(king.weigh(field, { registered }).champion).toEqual(champion);
    }),
  );
});

test("weighing again with the champion as incumbent changes nothing", () => {
  fc.assert(
    fc.property(anyEntries, fc.constantFrom(undefined, "e0", "e3", "gone"), (field, incumbent) => {
      const { champion, weights } = king.weigh(field, { incumbent });
      expect(king.weigh(field, { incumbent: champion?.id })).toMatchObject({ champion, weights });
    }),
  );
});

test("a perfect score beats any champion who has none, whatever the errors", () => {
  const share = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
  fc.assert(
    fc.property(share, share, (score, error) => {
      const perfect = { id: "p", hotkey: "p", firstSeen: at(1), score: 1, error };
      expect(king.weigh([...entries({ a: { score, error } }), perfect]).champion.id).toBe("p");
    }),
  );
});

test("a resolved configuration names every parameter", () => {
  const { params } = resolveConfig({ mechanism: "king-of-the-hill@2", params: { floor: 0.2 } });
  expect(params).toEqual({ ...king.params, floor: 0.2 });
  expect(
    resolveConfig({ mechanism: "ditto-august", params: { rankShares: null } }).params,
  ).toMatchObject({ margin: 0.007, rankShares: null, headroomCap: null });
});
