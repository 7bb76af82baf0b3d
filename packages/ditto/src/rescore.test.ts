import { describe, expect, test } from "vitest";
import { dittoRun, SEED } from "../test/runs.js";
import {
  compareDittoReports,
  type DittoReport,
  explainDittoCases,
  formatDittoReport,
  parseDittoReport,
  rescoreDittoRun,
} from "./index.js";

function scored(version: number, published?: DittoReport) {
  return rescoreDittoRun(dittoRun(version), { scope: "scored", published });
}

test("scores a run in the order of Ditto's report", () => {
  const { report, unproven } = rescoreDittoRun(dittoRun(4), { scope: "practice" });
  expect(report.per_case?.map((entry) => [entry.case_id, entry.score])).toEqual([
    ["t1", 0.5],
    ["t2", 1],
    ["m2", 0],
    ["m1", 1],
  ]);
  expect(report).toMatchObject({ seed: SEED, composite: 0.625, median_ms: 35 });
  expect(report.details).toMatchObject({ observed_tool_cases: 1, capped_tool_cases: 1 });
  expect(unproven).toEqual([]);
});

test("the needle depends on the last digits of the seed", () => {
  const rounded = rescoreDittoRun(dittoRun(8, String(BigInt(Number(SEED)))), { scope: "scored" });
  expect([scored(8).cases[1]?.score, rounded.cases[1]?.score]).toEqual([1, 0]);
});

test.each([1, 13])("refuses version %d", (version) => {
  expect(() => scored(version)).toThrow("scores versions 2 to 12");
});

describe("what the two files cannot prove", () => {
  test("is listed as missing without a report", () => {
    expect(scored(5).unproven).toMatchObject([{ part: "tokens", status: "missing" }]);
    expect(scored(10).unproven.map(({ part }) => part)).toEqual([
      "evidence-gates",
      "aliases",
      "tool-provenance",
    ]);
  });

  test("twice the token budget costs 5%", () => {
    const token_efficiency = { observed_total_tokens: 200, baseline_total_tokens: 100 };
    expect(scored(6, { seed: SEED, composite: 1, details: { token_efficiency } })).toMatchObject({
      composite: 0.475,
      recomputedComposite: 0.5,
      unproven: [{ part: "tokens", status: "trusted", factor: 0.95 }],
    });
  });

  test("evidence gates may lower a composite, and never raise it", () => {
    const zeroed = { ...scored(9).report, composite: 0, composite_stderr: 0 };
    expect(compareDittoReports(scored(9, zeroed).report, zeroed)).toEqual([]);
    expect(scored(9, zeroed).unproven[0]).toMatchObject({ status: "trusted", factor: 0 });

    const raised = { ...scored(9).report, composite: 0.9 };
    expect(compareDittoReports(scored(9, raised).report, raised)).toEqual([
      { field: "composite", recomputed: 0.5, published: 0.9 },
    ]);
  });
});

describe("comparing with a published report", () => {
  const { report } = scored(8);
  const published = (edit: (json: string) => string) =>
    compareDittoReports(report, parseDittoReport(edit(formatDittoReport(report))));

  test("empty fields, free notes and telemetry make no difference", () => {
    const asGoWrites = (json: string) =>
      json
        .replaceAll('"called":[]', '"called":null,"notes":["slow"]')
        .replaceAll('"observed":false,', "")
        .replace('"score":0,', "")
        .replace('"score":0,', '"score":null,')
        .replace("2026-01-01T00:00:00Z", "2026-01-01T01:00:00+01:00")
        .replace('"details":{', '"details":{"run_size":"small",');
    expect(published(asGoWrites)).toEqual([]);
  });

  test("a changed case, and a seed that is off by one, are named", () => {
    const other = String(BigInt(SEED) + 1n);
    expect(
      published((json) => json.replace('"score":0', '"score":1').replace(SEED, other)),
    ).toEqual([
      { caseId: "t1", field: "score", recomputed: 0, published: 1 },
      { field: "seed", recomputed: SEED, published: other },
    ]);
  });
});

test("explains a zero that came from Ditto's text matching", () => {
  expect(explainDittoCases(dittoRun(8), scored(8).cases)[2]).toMatchObject({
    question: "How many guests?",
    response: { text: "Twenty-five." },
    rule: "ditto/number@1",
    explanation: 'Ditto\'s matching finds no number "25".',
    words: "Twenty-five.",
  });
});
