import { expect, test } from "vitest";
import { isDittoLedger, parseDittoLedger } from "./ledger-entries.js";

const row = {
  miner_hotkey: "m",
  agent_id: "a",
  composite: 0.5,
  n: 114,
  first_seen: "2026-07-01T00:00:00Z",
};
const entryOf = (fields: object) =>
  parseDittoLedger(JSON.stringify([{ ...row, ...fields }])).entries[0];
const history = (...runs: [number, number][]) => ({
  confirmation_history: runs.map(([seed, composite]) => ({ seed, composite })),
});

test("reads an entry, with null as absent", () => {
  expect(entryOf({ composite_stderr: null, bench_version: null })).toEqual({
    id: "a",
    hotkey: "m",
    score: 0.5,
    firstSeen: row.first_seen,
    cases: 114,
    version: 1,
  });
});

test("the header picks the preset and its switches", () => {
  expect(parseDittoLedger('{"entries":[]}').config).toEqual({ mechanism: "ditto-july" });
  const august = {
    entries: [],
    burn_share: 0.25,
    tie_weighting_mode: "pool",
    dethrone_band_mode: "headroom_capped",
  };
  expect(parseDittoLedger(JSON.stringify(august))).toMatchObject({
    config: { mechanism: "ditto-august", params: { tiePooling: true, headroomCap: 0.5 } },
    burnShare: 0.25,
  });
});

test("seeds that differ in the last of 63 bits stay apart, and long fractions stay numbers", () => {
  const text = JSON.stringify([
    {
      ...row,
      agent_id: 'x":12345678901234567890',
      confirmation_composites: [0.1 + 0.2, 1],
      confirmation_seeds: "SEEDS",
    },
  ]);
  const [entry] = parseDittoLedger(
    text.replace('"SEEDS"', "[9223372036854775806,9223372036854775807]"),
  ).entries;
  expect(entry?.seedScores).toEqual({ "9223372036854775806": 0.1 + 0.2, "9223372036854775807": 1 });
  expect(entry?.id).toBe('x":12345678901234567890');
});

test.each([
  ["the median of the confirmations", { confirmation_composites: [0.25, 0.75, 0.5, 1] }, 0.625],
  ["nothing from one confirmation", { confirmation_composites: [0.9] }, undefined],
  ["nothing from a list with a bad value", { confirmation_composites: [0.9, 1.1] }, undefined],
  ["the median over each seed's median", history([1, 0], [1, 0.5], [2, 0.75]), 0.5],
  [
    "nothing from a history of one seed",
    { ...history([1, 1]), confirmation_composites: [1, 1] },
    undefined,
  ],
  [
    "the mean with the three proofs",
    {
      ...history([1, 1]),
      continual_aggregate_method: "mean_after_quorum",
      score_proofs: [0.5, 0.5, 0.5].map((composite) => ({ composite })),
    },
    0.625,
  ],
])("the confirmed score is %s", (_, fields, expected) => {
  expect(entryOf(fields)?.confirmedScore).toBe(expected);
});

test("a repeated seed voids the pairing", () => {
  expect(
    entryOf({ confirmation_composites: [0.5, 0.6], confirmation_seeds: [7, 7] })?.seedScores,
  ).toBeUndefined();
});

test("tells a ledger from other lists, and names a bad field", () => {
  expect([[row], { entries: [row] }, [{ hotkey: "m" }], null].map(isDittoLedger)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(() => entryOf({ composite: "high" })).toThrow("entries[0].composite is wrong");
});
