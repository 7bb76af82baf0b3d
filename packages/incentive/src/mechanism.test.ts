import { canonicalJson, sum } from "@tallyproof/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyEntries, entries, reasons } from "../test/entries.js";
import { type IncentiveConfig, MECHANISM_NAMES, mechanismFromConfig } from "./config.js";
import { defineMechanism, weightsByHotkey } from "./mechanism.js";

const proportional = defineMechanism({
  name: "proportional",
  decide: (field) => ({
    awards: field.entries.map((entry) => ({
      entry,
      share: entry.score,
      reason: "scored",
      message: "",
    })),
  }),
});

test("a mechanism of one's own gets screening, scaling and accounting", () => {
  const rows = entries({ a: 0.25, b: 0.75, c: 0, d: 0.5, e: { score: 0.5, owner: "cheat" } });
  const result = proportional.weigh(rows, { registered: ["a", "b", "c", "e"], banned: ["cheat"] });
  expect(result).toMatchObject({ weights: { a: 0.25, b: 0.75 }, champion: { id: "b" } });
  expect(reasons(result)).toEqual({ c: "no-share", d: "unregistered", e: "banned" });
});

test("the highest version counts, unless only a copy has it", () => {
  const rows = entries({
    a: 0.5,
    b: { score: 0.5, version: 2 },
    c: { score: 1, version: 3, duplicateOf: "b" },
  });
  expect(reasons(proportional.weigh(rows))).toEqual({ a: "other-version", c: "duplicate" });
});

test("nobody eligible is a named outcome", () => {
  expect(proportional.weigh([])).toMatchObject({ outcome: "nobody-eligible", champion: null });
});

test("names the entry and the field at fault", () => {
  const weigh = (rows: Parameters<typeof entries>[0]) => () => proportional.weigh(entries(rows));
  expect(weigh({ a: NaN })).toThrow("score of entry a is NaN. Pass a number from 0 to 1.");
  expect(weigh({ a: { score: 1, cost: -1 } })).toThrow("cost of entry a is -1");
  expect(weigh({ a: { score: 1, firstSeen: "2026-02-30T00:00:00Z" } })).toThrow(
    "firstSeen of entry a",
  );
  expect(weigh({ a: 1, b: { score: 1, id: "a" } })).toThrow('Two entries have the id "a"');
});

test("refuses a share that is no number", () => {
  const broken = defineMechanism({
    name: "broken",
    decide: (field) => ({
      awards: field.entries.map((entry) => ({ entry, share: NaN, reason: "", message: "" })),
    }),
  });
  expect(() => broken.weigh(entries({ a: 1 }))).toThrow("broken gave entry a a share of NaN");
});

describe.each<IncentiveConfig>([
  ...MECHANISM_NAMES.map((mechanism) => ({ mechanism })),
  { mechanism: "ditto-august", params: { tiePooling: true } },
  { mechanism: "king-of-the-hill", params: { owners: "replay" } },
])("%j", (config) => {
  const mechanism = mechanismFromConfig(config);

  test("the order of the entries changes nothing", () => {
    fc.assert(
      fc.property(anyEntries, (rows) => {
        expect(JSON.stringify(mechanism.weigh(rows.toReversed()))).toBe(
          JSON.stringify(mechanism.weigh(rows)),
        );
      }),
    );
  });

  test("the result is JSON, lists every entry once, and its weights sum to 1", () => {
    fc.assert(
      fc.property(anyEntries, (rows) => {
        const result = mechanism.weigh(rows, { registered: ["a", "b", "c", "d", "__proto__"] });
        const listed = [...result.payouts, ...result.excluded].map(({ id }) => id);
        expect(listed.sort()).toEqual(rows.map(({ id }) => id).sort());
        expect(sum(Object.values(result.weights))).toBeCloseTo(
          result.outcome === "paid" ? 1 : 0,
          12,
        );
        expect(() => canonicalJson([result, mechanism.params])).not.toThrow();
      }),
    );
  });
});

test("a sole earner's parts never add up to more than 1", () => {
  const parts = [0.5, 0.5 + Number.EPSILON].map((weight) => ({ hotkey: "ada", weight }));
  expect(weightsByHotkey(parts)).toEqual({ ada: 1 });
});
