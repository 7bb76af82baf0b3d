import { InfrastructureError } from "@tallyproof/core";
import { describe, expect, test, vi } from "vitest";
import { functions, python } from "../../test/programs.js";
import * as similarity from "../index.js";
import type { ComparerResult, Submission } from "../index.js";

const { firstComparison, secondComparison } = similarity;

/** `when` is a day of July and a time. The id's first letter is the owner. */
function entry(id: string, when: string, more: Partial<Submission> = {}): Submission {
  return { id, owner: id.charAt(0), committedAt: `2026-07-${when}:00Z`, ...more };
}
const accepted = (id: string, when: string, score = 0.8, more: Partial<Submission> = {}) =>
  entry(id, when, { status: "accepted", score, ...more });
const table = (results: Record<string, ComparerResult>) => (a: Submission, b: Submission) =>
  results[`${a.id} ${b.id}`] ?? 0.1;

describe("the first comparison", () => {
  const candidate = entry("z", "13T12:00");
  const against = (result: ComparerResult) =>
    firstComparison({ candidate, history: [accepted("a", "01T00:00")], comparer: () => result });

  test("10 accepted and 10 earlier today make a pool of 20", () => {
    const history = [..."0123456789"].flatMap((n) => [
      accepted(`a${n}`, `01T0${n}:00`),
      entry(`b${n}`, `13T0${n}:00`, { status: "rejected" }),
      entry(`c${n}`, `12T0${n}:00`, { status: "rejected" }),
    ]);
    const decision = firstComparison({ candidate, history, comparer: () => 0.2 });
    expect(decision).toMatchObject({ poolSize: 20, verdict: "passed", similarity: 0.2 });
    expect(
      firstComparison({ candidate, history: history.toReversed(), comparer: () => 0.2 }),
    ).toEqual(decision);
    expect(JSON.parse(JSON.stringify(decision))).toEqual(decision);
  });

  test("of three on one day, each sees only those before it, equal times going by id", () => {
    const history = [entry("c", "13T09:00"), entry("b", "13T09:00"), entry("d", "13T08:00")];
    const seen = history.map((one) =>
      firstComparison({ candidate: one, history, comparer: () => 0.1 }).logged.map(
        (log) => log.with,
      ),
    );
    expect(seen).toEqual([["d", "b"], ["d"], []]);
  });

  test("a day starts at the configured hour", () => {
    const input = { candidate, history: [entry("a", "12T14:00")], comparer: () => 1 };
    expect(firstComparison(input).reason).toBe("empty-pool");
    expect(firstComparison({ ...input, rules: { dayStartHour: 14 } }).reason).toBe("too-similar");
  });

  test.each<[ComparerResult, string]>([
    [0.75, "too-similar"],
    [0.7, "below-threshold"],
    [0.65, "below-threshold"],
    [0, "nothing-compared"],
    [NaN, "nothing-compared"],
    [{ kind: "measured", score: 0 }, "below-threshold"],
    [{ kind: "failed" }, "nothing-compared"],
    [{ kind: "too-little-evidence" }, "nothing-compared"],
    [{ kind: "too-little-evidence", exactDuplicate: true }, "exact-duplicate"],
  ])("a result of %j is %s", (result, reason) => {
    expect(against(result).reason).toBe(reason);
  });

  test("a comparer that throws has failed, unless the fault is ours", () => {
    const throwing = (error: Error) => () =>
      firstComparison({
        candidate,
        history: [accepted("a", "01T00:00")],
        comparer: () => {
          throw error;
        },
      });
    expect(throwing(new Error("timed out"))().skipped).toEqual([
      { with: "a", reason: "comparison-failed", detail: "comparer-threw" },
    ]);
    expect(throwing(new InfrastructureError("LOST", "disk gone"))).toThrow("disk gone");
  });

  test.each([
    [similarity.DEFAULT_ORIGINALITY_RULES, "too-similar-to-own-work"],
    [similarity.RESUBMISSION_ORIGINALITY_RULES, "nothing-compared"],
  ])("an owner's one-line fix, setting %#", (rules, reason) => {
    const detector = similarity.createDetector();
    const code = functions("agent").join("");
    const comparer = similarity.fingerprintComparer(detector, ({ id }: Submission) =>
      detector.fingerprint(python([id === "a1" ? code : code.replace("return", "return not")])),
    );
    const history = [accepted("a1", "01T00:00")];
    const decision = firstComparison({
      candidate: entry("a2", "02T00:00"),
      history,
      comparer,
      rules,
    });
    expect(decision.reason).toBe(reason);
  });

  test("names a bad rule", () => {
    expect(() => similarity.originalityRules({ threshold: 70 })).toThrow("threshold is wrong");
  });
});

describe("attribution", () => {
  const fix = entry("a2", "13T12:00");
  const rules = { ownWorkThreshold: null };

  test("goes to the earliest member of the cluster, not the nearest", () => {
    const history = [
      accepted("a", "01T00:00"),
      entry("b", "13T01:00", { duplicateOf: "a" }),
      entry("c", "13T02:00", { duplicateOf: "b" }),
    ];
    const input = { candidate: entry("d", "13T03:00"), history, comparer: table({ "d c": 0.99 }) };
    expect(firstComparison(input).duplicateOf).toBe("a");
  });

  test("a copy that was accepted first does not unseat its original", () => {
    const history = [accepted("b", "13T13:00")];
    expect(firstComparison({ candidate: fix, history, comparer: () => 1 }).verdict).toBe("passed");
  });

  test("an owner's next version is not held as a copy of a copier", () => {
    const history = [accepted("a1", "01T00:00"), entry("b", "13T01:00", { duplicateOf: "a1" })];
    expect(firstComparison({ candidate: fix, history, comparer: () => 0.99, rules })).toMatchObject(
      {
        verdict: "passed",
        skipped: [{ reason: "own-work" }, { with: "b", reason: "copy-of-own-work", detail: "a1" }],
      },
    );
  });

  test.each([
    ["a copier that slipped through", { "b a1": 0.9, "a2 a1": 0.98, "a2 b": 0.9 }, "passed"],
    ["taking the copier's improvements", { "b a1": 0.8, "a2 a1": 0.8, "a2 b": 0.98 }, "rejected"],
    ["merging own and stolen code", { "a2 a1": 0.95, "a2 b": 0.9 }, "rejected"],
  ])("%s", (_, results, verdict) => {
    const history = [entry("a1", "01T00:00", { status: "rejected" }), accepted("b", "02T00:00")];
    const decision = firstComparison({ candidate: fix, history, comparer: table(results), rules });
    expect(decision.verdict).toBe(verdict);
  });
});

describe("the second comparison", () => {
  const candidate = entry("z", "13T12:00", { score: 0.8 });

  test("its pool is the accepted within 0.1, ends included, and low results are not logged", () => {
    const history = [0.69, 0.7, 0.9, 0.91].map((score) => accepted(`a${score}`, "01T00:00", score));
    history.push(entry("b", "13T00:00", { score: 0.8 }));
    expect(secondComparison({ candidate, history, comparer: () => 0.3 })).toMatchObject({
      verdict: "passed",
      poolSize: 2,
      logged: [],
    });
  });

  test("the first high result is logged, rejects and ends the comparisons", () => {
    const history = [..."cba"].map((id) => accepted(id, "01T00:00", 0.7));
    const comparer = vi.fn(table({ "z b": 0.75, "z c": 0.99 }));
    expect(secondComparison({ candidate, history, comparer })).toMatchObject({
      duplicateOf: "b",
      logged: [{ with: "b", similarity: 0.75 }],
    });
    expect(comparer).toHaveBeenCalledTimes(2);
  });

  test.each([
    ["like code and behaviour", 0.6, "1", ["x", "y"], 0.76],
    ["another seed", 0.6, "2", ["x", "y"], undefined],
    ["another order of calls", 0.6, "1", ["y", "x"], undefined],
    ["behaviour alone", 0.49, "1", ["x", "y"], undefined],
  ])("metadata: %s", (_, code, seed, calls, expected) => {
    const run = (seed: string, calls: string[]) => ({
      metadata: { runTimeMs: 100, toolCalls: { seed, cases: [{ caseId: "c", calls }] } },
    });
    const decision = secondComparison({
      candidate: { ...candidate, ...run("1", ["x", "y"]) },
      history: [accepted("a", "01T00:00", 0.8, run(seed, calls))],
      comparer: () => code,
    });
    expect(decision.similarity).toBe(expected);
  });

  test("metadata is read from a transcript, arguments included", () => {
    const record = (caseId: string, query: string) => ({
      caseId,
      latencyMs: 5,
      observedCalls: [{ name: "search", args: { query } }],
    });
    const { runTimeMs, toolCalls } = similarity.metadataFromTranscript({
      format: "tallyproof/transcript",
      formatVersion: 1,
      seed: "7",
      size: "small",
      generatorVersion: 1,
      datasetHash: "",
      cases: [record("c", "x"), record("b", "y"), record("a", "x")],
    });
    const [a, b, c] = toolCalls?.cases.map(({ calls }) => calls.join()) ?? [];
    expect([runTimeMs, toolCalls?.seed, a === c, a === b]).toEqual([15, "7", true, false]);
  });

  test("needs a score", () => {
    const input = { candidate: entry("z", "13T12:00"), history: [], comparer: () => 1 };
    expect(() => secondComparison(input)).toThrow("Submission z has no score");
  });
});
