import { expect, test } from "vitest";
import { gradeMemoryCase, memoryRulesV2 } from "../index.js";

// A quadratic step would take many minutes here, and so meet the test runner's time limit.
test.each([
  ["value", "Who built it?", "Ann Roe", "Roe, A. Roe or "],
  ["value", "What is it?", "big red hen", "hen red big "],
  ["either-or", "Which came first, Ann or Bo?", "Ann", "Ann first Bo after "],
  ["number", "How many?", "1", "over 1 + 2 = 3 "],
  ["decline", "What is my cat called?", "", "no record of a cat, you said Bo. Probably Bo. "],
  ["acknowledge", "Forget it.", "", "drop drop "],
  ["yes-no", "Is it red?", "no", "it is red no "],
  ["multiple-choice", "Which? A) x B) y", "B", "B y "],
])("a megabyte of repetition is graded as a %s", (kind, question, expected, unit) => {
  const text = unit.repeat(Math.ceil(1e6 / unit.length));
  const rules = memoryRulesV2({ wordLimit: 1e6 });
  const verdict = gradeMemoryCase({ question, key: { kind, expected } }, { text }, { rules });
  expect(verdict.rule).toBe(`${kind}@2`);
});
