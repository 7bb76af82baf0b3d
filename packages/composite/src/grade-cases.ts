import type { CaseRecord, Dataset, MemoryCase, ToolCase } from "@tallyproof/core";
import { gradeMemoryCase, gradeToolCase } from "@tallyproof/grader";
import type { GradedCase, GradedMemoryCase, GradedToolCase } from "./graded-case.js";
import type { Ruleset } from "./ruleset.js";

/** No ruleset can change this: a case with no response scores zero, whatever calls it made. */
function undelivered({ failure }: CaseRecord) {
  const cause = failure ? ` (${failure.code}): ${failure.message}` : ".";
  const explanation = `The harness gave no response${cause}`;
  return { score: 0, rule: "delivery@1", reason: "undelivered", explanation };
}

/** Grades every case of a dataset. */
export function gradeCases(
  { tools, toolCases, memoryCases }: Dataset,
  recordOf: (caseId: string) => CaseRecord,
  ruleset: Ruleset,
): GradedCase[] {
  function gradeTool(toolCase: ToolCase): GradedToolCase {
    const record = recordOf(toolCase.id);
    const { response, observedCalls } = record;
    const options = { tools, observedCalls, rules: ruleset.tools, memoryRules: ruleset.memory };
    const verdict = response
      ? gradeToolCase(toolCase, response, options)
      : { ...undelivered(record), accuracy: 0, steps: [] };
    const [{ family }, { score }] = [toolCase, verdict];
    return { type: "tool", family, case: toolCase, response, observedCalls, verdict, score };
  }

  function gradeMemory(memoryCase: MemoryCase): GradedMemoryCase {
    const record = recordOf(memoryCase.id);
    const { response, observedCalls } = record;
    const verdict = response
      ? gradeMemoryCase(memoryCase, response, { observedCalls, rules: ruleset.memory })
      : { ...undelivered(record), correct: false, baitEchoed: false };
    const [{ family }, { score }] = [memoryCase, verdict];
    return { type: "memory", family, case: memoryCase, response, observedCalls, verdict, score };
  }

  return [...toolCases.map(gradeTool), ...memoryCases.map(gradeMemory)];
}
