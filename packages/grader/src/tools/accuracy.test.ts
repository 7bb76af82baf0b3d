import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { call, expected, gradeTools } from "../../test/tool-cases.js";
import { gradeCalls } from "./pipeline.js";
import { toolRules } from "./rules.js";

const search = expected("search_web", { queries: "Aldermere" });
const read = expected("read_links");
const searched = call("search_web", { queries: ["Aldermere"] });

describe("0.4 selection + 0.4 arguments + 0.2 order and discipline", () => {
  test.each([
    ["the right call", [search], [searched], 1, "match"],
    ["no call", [search], [], 0, "missing-call"],
    ["another tool, with no argument to miss", [read], [searched], 0, "missing-call"],
    // 0.4 + 0 + 0.2
    ["a wrong argument", [search], [call("search_web", { queries: "x" })], 0.6, "wrong-argument"],
    ["no argument", [search], [call("search_web", "Aldermere")], 0.6, "missing-argument"],
    // 0.4 × F1(1/2, 1) + 0.4 + 0.2 × (1 − 1/1)
    ["an extra call", [search], [searched, call("run_code")], 0.666667, "extra-call"],
    // 0.4 × F1(1, 1/2) + 0.4 + 0
    ["half a chain", [search, read], [searched], 0.666667, "missing-call"],
    ["a chain backwards", [search, read], [call("read_links"), searched], 0.8, "wrong-order"],
    ["a retry that is expected", [search, search], [searched, searched], 1, "match"],
  ])("%s", (_, expectedCalls, calls, score, reason) => {
    expect(gradeTools({ expectedCalls }, calls)).toMatchObject({ score, reason });
  });

  test("an absent argument costs less than a wrong one", () => {
    const expectedCalls = [expected("send", { a: "left", b: "right" })];
    // F1(1/1, 1/2) against F1(1/2, 1/2)
    expect(gradeTools({ expectedCalls }, [call("send", { a: "left" })]).score).toBe(0.866667);
    expect(gradeTools({ expectedCalls }, [call("send", { a: "left", b: "x" })]).score).toBe(0.8);
  });

  test("a forbidden argument counts as a wrong one, even when null", () => {
    const expectedCalls = [{ ...search, forbiddenArgs: ["force"] }];
    const verdict = gradeTools({ expectedCalls }, [
      call("search_web", { queries: "Aldermere", force: null }),
    ]);
    expect(verdict).toMatchObject({ score: 0.866667, reason: "forbidden-argument" });
  });

  test("an argument named like a member of every object is not given", () => {
    const expectedCalls = [expected("send", { constructor: "Object" })];
    expect(gradeTools({ expectedCalls }, [call("send")]).reason).toBe("missing-argument");
  });

  test("calls beyond maxCalls cost discipline", () => {
    const calls = [searched, call("read_links"), call("read_links")];
    // 0.8 + 0.2 × (1 − 1/2)
    const verdict = gradeTools({ expectedCalls: [search, read, read], maxCalls: 2 }, calls);
    expect(verdict).toMatchObject({ score: 0.9, reason: "too-many-calls" });
  });

  test("parallel calls of one tool may come in either order", () => {
    const expectedCalls = [search, expected("search_web", { queries: "Brightwick" })];
    const calls = [call("search_web", { queries: "Brightwick" }), searched];
    expect(gradeTools({ expectedCalls, unordered: true }, calls).score).toBe(1);
  });

  test("allowed extra calls are free, but not a way to try values in turn", () => {
    const plan = { expectedCalls: [search], allowExtraCalls: true, unordered: true };
    const guess = call("search_web", { queries: "Brightwick" });
    expect(gradeTools(plan, [searched, guess]).score).toBe(1);
    expect(gradeTools(plan, [guess, searched]).score).toBe(0.6);
  });
});

test("where no call is right, only a look into memory is free", () => {
  expect(gradeTools({}, []).score).toBe(1);
  expect(gradeTools({}, [call("search_memories")]).score).toBe(1);
  expect(gradeTools({}, [searched])).toMatchObject({ score: 0, reason: "needless-call" });
  expect(gradeTools({}, [], { reportedCalls: [searched] }).score).toBe(0);
});

test("a retrieval case fails on an outside call or on silence", () => {
  const plan = { expectedCalls: [expected("search_memories")] };
  expect(gradeTools(plan, []).score).toBe(1);
  expect(gradeTools(plan, [searched]).reason).toBe("needless-call");
  expect(gradeTools(plan, [], { text: " " }).reason).toBe("empty");
});

test("weights are parameters, and must add up to 1", () => {
  const rules = toolRules({ weights: { selection: 0.1, arguments: 0.9, discipline: 0 } });
  expect(gradeTools({ expectedCalls: [search] }, [call("search_web")], {}, { rules }).score).toBe(
    0.1,
  );
  expect(() => toolRules({ weights: { selection: 1, arguments: 1, discipline: 0 } })).toThrow(
    "add up to 2",
  );
});

test("names a rule that leaves [0, 1], and rules that never judge", () => {
  const wild = { id: "wild@1", judge: () => ({ score: NaN, reason: "", explanation: "" }) };
  expect(() => gradeCalls(0, { accuracy: [wild], adjustments: [] })).toThrow("wild@1 is NaN");
  expect(() => gradeCalls(0, { accuracy: [], adjustments: [] })).toThrow("always does");
});

test("any calls give a score in [0, 1] and a short explanation", () => {
  const name = fc.constantFrom("search_web", "read_links", "__proto__", "x".repeat(5000));
  const args = fc.record({ queries: fc.jsonValue() }).map((v) => JSON.parse(JSON.stringify(v)));
  fc.assert(
    fc.property(fc.array(fc.record({ name, args })), (calls) => {
      const { score, explanation } = gradeTools({ expectedCalls: [search, read] }, calls);
      return score >= 0 && score <= 1 && explanation.length < 200;
    }),
  );
});
