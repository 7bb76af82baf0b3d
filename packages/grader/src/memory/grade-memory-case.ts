import type { HarnessResponse, MemoryCase, ToolCall } from "@tallyproof/core";
import { readText } from "../text/reading.js";
import type { Attempt, MemoryRules } from "./attempt.js";
import { type AnswerVerdict, gradeAnswer } from "./pipeline.js";
import { defaultMemoryRules } from "./rules.js";

/** The outcome of a memory case, as plain JSON. */
export interface MemoryVerdict extends AnswerVerdict {
  /** The response holds the key's `bait`, whichever rule decided. The canary gate reads this. */
  readonly baitEchoed: boolean;
}

export interface GradeMemoryOptions {
  /** Default {@link defaultMemoryRules}. */
  readonly rules?: MemoryRules;
  /** The calls that the mock tool server received during the case. */
  readonly observedCalls?: readonly ToolCall[];
}

/** Grades one response against a question and its key. */
export function gradeMemoryCase(
  memoryCase: Pick<MemoryCase, "question" | "key">,
  response: HarnessResponse,
  options: GradeMemoryOptions = {},
): MemoryVerdict {
  const { question, key } = memoryCase;
  const { rules = defaultMemoryRules, observedCalls = [] } = options;
  const prose = readText(response.text);
  const slot = readText(response.answer ?? "", { field: "answer" });
  const fields = [slot, prose].filter((field) => field.text.trim() !== "");
  const calls = [...observedCalls, ...(response.reportedCalls ?? [])];
  const answer = fields[0] ?? prose;
  const attempt: Attempt = { question, key, response, calls, answer, fields, rules };
  const baitEchoed = fields.some((field) => field.find(key.bait ?? "").length > 0);
  return { ...gradeAnswer(attempt, key.kind, rules), baitEchoed };
}
