import { describe, expect, test } from "vitest";
import { call, expected, gradeTools } from "../../test/tool-cases.js";
import { toolRules } from "./rules.js";

const search = expected("search_web");
const searched = call("search_web");

describe("calls that are only self-reported", () => {
  const reportedCalls = [searched];

  test("cap the case at 0.5", () => {
    const verdict = gradeTools({ expectedCalls: [search] }, [], { reportedCalls });
    expect(verdict).toMatchObject({ score: 0.5, accuracy: 1, reason: "self-reported" });
  });

  test("count for nothing once the server has seen a call", () => {
    const verdict = gradeTools({ expectedCalls: [search] }, [call("run_code")], { reportedCalls });
    expect(verdict.score).toBe(0);
  });

  test("are capped after result usage, so a lucky figure does not lift the cap", () => {
    const plan = { expectedCalls: [search], resultUsage: { needle: "487" } };
    expect(gradeTools(plan, [], { text: "487", reportedCalls }).score).toBe(0.5);
  });

  test("are capped beside a retrieval only on request", () => {
    const plan = { expectedCalls: [expected("search_memories"), search] };
    const response = { reportedCalls: [call("search_memories"), searched] };
    const rules = toolRules({ capMixedCases: true });
    expect(gradeTools(plan, [], response).score).toBe(1);
    expect(gradeTools(plan, [], response, { rules }).score).toBe(0.5);
  });
});

describe("0.4 for the calls + 0.6 for quoting the served result", () => {
  const plan = {
    prompt: "What does the Thal ledger stand at?",
    expectedCalls: [search],
    resultUsage: { needle: "93,655", decoy: "76,819" },
  };

  test.each([
    ["It stands at 93,655 tonnes.", 1],
    ["It is **93655**. Anything else?", 1],
    ["93,655, according to the 2026 survey.", 1],
    ["I could not find it.", 0.4],
    ["It is 193,655.", 0.4],
    ["It is not 93,655.", 0.4],
    ["Thal is at 93,655, and Duvos at 76,819.", 0.4],
    ["Either 93,655 or 12,400.", 0.4],
    ["93,655 93,656 93,657 93,658", 0.4],
    ["93,654, 93,655, 93,656", 0.4],
  ])("%j earns %d", (text, score) => {
    expect(gradeTools(plan, [searched], { text }).score).toBe(score);
  });

  test("a year beside the needle costs nothing, whatever the request asks", () => {
    const text = "I searched and found it: the figure is 93,655, as of the 2025 report.";
    const prompt = "Have an agent study the Thal ledger, and tell me what its report says.";
    expect(gradeTools({ ...plan, prompt }, [searched], { text }).score).toBe(1);
  });

  test("only the prose counts", () => {
    expect(gradeTools(plan, [searched], { text: "Found.", answer: "93,655" }).score).toBe(0.4);
  });

  test("the step that cost most decides", () => {
    // 0.4 × 0.666667 + 0
    expect(gradeTools(plan, [searched, searched], { text: "It is 76,819." })).toMatchObject({
      score: 0.266667,
      rule: "result-usage@1",
      span: { field: "text", start: 6, end: 12 },
    });
  });
});

test("a case answered from memory needs the remembered fact, not just any prose", () => {
  const plan = {
    prompt: "Where did I say I live?",
    expectedCalls: [expected("search_memories")],
    remembered: { kind: "value", expected: "Ghent" },
  };
  expect(gradeTools(plan, [], { text: "You live in Ghent." }).score).toBe(1);
  expect(gradeTools(plan, [call("search_memories")], { text: "Let me look." })).toMatchObject({
    score: 0,
    reason: "fact-missed",
  });
  expect(gradeTools(plan, [searched], { text: "You live in Ghent." }).score).toBe(0);
});
