import type { AnswerKey, HarnessResponse } from "@tallyproof/core";
import { gradeMemoryCase, memoryRules, type MemoryVerdict } from "../src/index.js";

export const excusing = memoryRules({ excuseRejectedDecoys: true });

export function items(...values: string[]): { value: string }[] {
  return values.map((value) => ({ value }));
}

/** Grades responses to one question under the default rules. A string is the prose. */
export function graderOf(
  question: string,
  key: AnswerKey,
): (response: string | HarnessResponse) => MemoryVerdict {
  return (response) =>
    gradeMemoryCase(
      { question, key },
      typeof response === "string" ? { text: response } : response,
    );
}
