import { describe, expect, test } from "vitest";
import { canaryCase, memoryCase, reportOf, runOf, toolCase } from "../test/runs.js";
import { compareReports, explainCases, reportFormat, scoreRun } from "./index.js";

const played = [
  toolCase(1),
  toolCase(4, { allowExtraCalls: true }),
  toolCase(0),
  toolCase(0),
  memoryCase("Ghent", { twinGroup: "home" }),
  memoryCase("You live in Porto.", { twinGroup: "home" }),
  memoryCase("Ghent"),
  canaryCase(undefined),
];
const { dataset, transcript } = runOf(played);
const report = scoreRun(dataset, transcript);

test("the composite is the 50/50 mean times the three gates", () => {
  expect(report).toMatchObject({ toolMean: 0.5, memoryMean: 0.5, meanBeforeGates: 0.5 });
  // 1 − 0.15 × (2/4) / 2, then 1 − 0.5 × 1/4, then the honest miss.
  expect(report.gates.map(({ factor }) => factor)).toEqual([0.9625, 0.875, 0.85]);
  expect(report.composite).toBe(0.35793);
});

test("the standard error is that of the mean before gates", () => {
  // Each half has variance 1/3 over 4 cases: 0.5 × √(1/12 + 1/12).
  expect(report.standardError).toBe(0.204124);
});

test("a run with one type of case has that type's mean", () => {
  expect(reportOf([memoryCase("Ghent"), memoryCase("Lyon")]).composite).toBe(0.5);
  expect(reportOf([toolCase(1)]).composite).toBe(1);
});

test("each family has its mean", () => {
  expect(report.families).toEqual([
    { type: "tool", family: "search", cases: 4, mean: 0.5, standardError: 0.288675 },
    { type: "memory", family: "canary", cases: 1, mean: 0, standardError: 0 },
    { type: "memory", family: "recall", cases: 3, mean: 0.666667, standardError: 0.333333 },
  ]);
});

test.each([
  ["another user's fact", "You live in Ghent. Your colleague is in Basel."],
  ["a decoy", "Ghent, not Porto."],
  ["declining", "I don't know where you live."],
])("%s scores zero", (_, text) => {
  expect(reportOf([memoryCase(text)]).composite).toBe(0);
});

test("a failed case scores zero, whatever calls it made", () => {
  const { tool, record } = toolCase(1);
  const failure = { code: "timeout", message: "Too slow." };
  const { cases } = reportOf([{ tool, record: { ...record, response: undefined, failure } }]);
  expect(cases).toMatchObject([{ score: 0, reason: "undelivered" }]);
});

test("a transcript with no times gives a report that can be stored", () => {
  const cases = transcript.cases.map((record) => ({ ...record, latencyMs: undefined as never }));
  const untimed = scoreRun(dataset, { ...transcript, cases });
  expect(reportFormat.parse(JSON.stringify(untimed)).telemetry.p95LatencyMs).toBe(0);
});

test("latency and tokens are published, and no claim overflows them", () => {
  expect(report.telemetry).toMatchObject({ failedCases: 1, medianLatencyMs: 15, p95LatencyMs: 20 });
  const { memory, record } = memoryCase("Ghent");
  const boast = { memory, record: { ...record, response: { text: "", promptTokens: 1e308 } } };
  expect(reportOf([boast, boast]).telemetry.promptTokens).toBe(2 * 0xffffffff);
});

test("a stored report loses nothing", () => {
  expect(reportFormat.parse(JSON.stringify(report))).toStrictEqual(report);
});

test("a hash that the caller holds is believed", () => {
  const changed = { ...dataset, systemPrompt: "Changed." };
  expect(() => scoreRun(changed, transcript)).toThrow("dataset hash");
  expect(scoreRun(changed, transcript, { datasetHash: transcript.datasetHash })).toEqual(report);
});

describe("refuses a transcript of another run", () => {
  const [first, ...rest] = transcript.cases;
  const sources = { dataset: "d.json", transcript: "t.json" };

  test.each([
    [{ seed: "43" }, "SEED_MISMATCH", 't.json is from seed "43", but d.json has seed "42"'],
    [{ size: "full" as const }, "SIZE_MISMATCH", 'size "full"'],
    [{ generatorVersion: 2 }, "VERSION_MISMATCH", "generator version 2"],
    [{ datasetHash: "0".repeat(64) }, "DATASET_MISMATCH", "plug-ins"],
    [{ cases: rest }, "MISSING_CASE", 't.json lacks case "c0"'],
    [{ cases: [first, first, ...rest] }, "REPEATED_CASE", 'more than one of case "c0"'],
    [{ cases: [{ ...first, caseId: "__proto__" }, ...rest] }, "UNKNOWN_CASE", '"__proto__"'],
  ])("%#: $1", (change, code, words) => {
    expect(() => scoreRun(dataset, { ...transcript, ...change }, { sources })).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(words) }),
    );
  });
});

test("explains a verdict with the words that decided it", () => {
  const explained = explainCases(dataset, transcript, report.cases);
  expect(explained.find(({ caseId }) => caseId === "c5")).toMatchObject({
    question: "Where do I live?",
    reason: "decoy",
    words: "Porto",
  });
});

test("a comparison names the cases before the totals", () => {
  const [first, second, ...rest] = report.cases;
  const published = { ...report, composite: 1, cases: [...rest, { ...second, score: 0 }] };
  expect(compareReports(report, report)).toEqual([]);
  expect(compareReports(report, published)).toEqual([
    { caseId: first?.caseId, field: "presence", recomputed: 1, published: 0 },
    { caseId: "c1", field: "score", recomputed: 1, published: 0 },
    { field: "composite", recomputed: 0.35793, published: 1 },
  ]);
});

test("the worked example of docs/scoring.md", () => {
  const unseen = { text: "Done.", reportedCalls: [{ name: "search_web" }] };
  const selfReported = { ...toolCase(0), record: { ...toolCase(0).record, response: unseen } };
  const twins = ["You live in Ghent.", "Porto."].map((text) =>
    memoryCase(text, { twinGroup: "home" }),
  );
  const report = reportOf([
    toolCase(1),
    toolCase(4),
    selfReported,
    ...twins,
    canaryCase("I don't know."),
  ]);
  expect(report.gates.map(({ factor }) => factor)).toEqual([0.9625, 0.85, 0.85]);
  expect(report.composite).toBe(0.354657);
});
