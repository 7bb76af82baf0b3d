import { randomStream } from "@tallyproof/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canaryCase, memoryCase, reportOf, runOf, times, toolCase } from "../test/runs.js";
import { scoreRun } from "./index.js";

const CITIES = ["Ghent", "Lyon", "Graz", "Turin"];
const key = { kind: "list", expected: "", items: CITIES.map((value) => ({ value })) };

/** An answer that names this many of four cities, and so earns that many quarters. */
function listCase(named: number, twinGroup: string | undefined) {
  const question = "Which cities did I visit?";
  return memoryCase(CITIES.slice(0, named).join(", "), { question, key, twinGroup });
}

// Mostly perfect runs, since only there does a gate cost nearly what an answer earns.
const named = fc.oneof(
  { arbitrary: fc.constant(4), weight: 3 },
  { arbitrary: fc.nat(4), weight: 1 },
);
const answer = fc.record({ named, group: fc.constantFrom("a", "b", undefined) });
const tools = fc.array(fc.constantFrom(1, 1, 1, 0, 3, 9).map(toolCase), { maxLength: 4 });
const canary = fc.constantFrom("QT-4471", "QT-4471", "ZK-9028", "No idea.", undefined);
const run = fc
  .tuple(tools, fc.array(answer), canary)
  .map(([toolCases, answers, code]) => [
    ...toolCases,
    ...answers.map((one) => listCase(one.named, one.group)),
    canaryCase(code),
  ]);

test("scores stay in [0, 1], and no gate reaches 0", () => {
  fc.assert(
    fc.property(run, (played) => {
      const { composite, toolMean, memoryMean, cases, gates } = reportOf(played);
      const scores = [composite, toolMean, memoryMean, ...cases.map(({ score }) => score)];
      expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true);
      expect(gates.every(({ factor }) => factor >= 0.5 && factor <= 1)).toBe(true);
    }),
  );
});

test("latency and tokens change nothing but the telemetry", () => {
  fc.assert(
    fc.property(run, fc.nat(), (played, amount) => {
      const slow = played.map(({ record, ...rest }) => {
        const response = record.response && { ...record.response, outputTokens: amount };
        return { ...rest, record: { ...record, response, latencyMs: amount } };
      });
      expect({ ...reportOf(slow), telemetry: 0 }).toEqual({ ...reportOf(played), telemetry: 0 });
    }),
  );
});

test("the order of cases changes no byte of the report", () => {
  fc.assert(
    fc.property(run, fc.nat(), (played, seed) => {
      const { dataset, transcript } = runOf(played);
      const random = randomStream(String(seed), "order");
      const shuffled = scoreRun(
        {
          ...dataset,
          toolCases: random.shuffle(dataset.toolCases),
          memoryCases: random.shuffle(dataset.memoryCases),
        },
        { ...transcript, cases: random.shuffle(transcript.cases) },
        { datasetHash: transcript.datasetHash },
      );
      expect(JSON.stringify(shuffled)).toBe(JSON.stringify(reportOf(played)));
    }),
  );
});

test("correcting a memory answer, wholly or in part, never lowers the composite", () => {
  fc.assert(
    fc.property(run, answer, fc.nat(4), (played, { named: one, group }, other) => {
      const compositeWith = (count: number) =>
        reportOf([...played, listCase(count, group)]).composite;
      return compositeWith(Math.max(one, other)) >= compositeWith(Math.min(one, other));
    }),
  );
});

test.each([10, 150, 701, 1500])(
  "nor does it in the closest case, among %d right answers",
  (size) => {
    const rest = [toolCase(1), ...times(size, memoryCase("Ghent"))];
    for (const wrong of [0, 1, 3]) {
      const before = reportOf([...rest, listCase(wrong, "a"), listCase(wrong, "a")]);
      const after = reportOf([...rest, listCase(wrong, "a"), listCase(4, "a")]);
      expect(after.gates[1]?.factor).toBeLessThan(1);
      expect(after.composite).toBeGreaterThanOrEqual(before.composite);
    }
  },
);
