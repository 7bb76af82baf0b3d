import type { HarnessResponse, MemoryCase, ToolCall } from "@tallyproof/core";
import { checkShape, type Shape } from "@tallyproof/core/internal";
import { CALLS, checkOnce, KEY, MEMORY_RULES, RESPONSE } from "../shapes.js";
import { grammarOf } from "../text/english-1.js";
import type { Attempt, MemoryRules } from "./attempt.js";
import { findBait } from "./disqualifiers/bait.js";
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

const CASE: Shape = { question: "text", key: KEY };
const OPTIONS: Shape = { "rules?": "an object", "observedCalls?": CALLS };

/**
 * Grades one response against a question and its key.
 *
 * @throws {@link InputError} `UNKNOWN_ANSWER_KIND` or `INVALID_ANSWER_KEY` if the rules cannot read
 * the key. Nothing that a response says makes it throw.
 * @example
 * const key = { kind: "number", expected: "25" };
 * gradeMemoryCase({ question: "How many guests?", key }, { text: "Twenty-five." }).score; // 1
 */
export function gradeMemoryCase(
  memoryCase: Pick<MemoryCase, "question" | "key">,
  given: HarnessResponse,
  options?: GradeMemoryOptions,
): MemoryVerdict {
  const { question, key } = checkShape("case", memoryCase, CASE);
  const response = checkShape("response", given, RESPONSE);
  const { rules = defaultMemoryRules, observedCalls = [] } = checkShape(
    "options",
    options ?? {},
    OPTIONS,
  );
  checkOnce("options.rules", rules, MEMORY_RULES);
  const english = grammarOf(rules.english);
  const prose = english.read(response.text, "text", question);
  const slot = english.read(response.answer ?? "", "answer", question, prose);
  const fields = [slot, prose].filter((field) => field.text !== "" && field.tokens.length > 0);
  const calls = observedCalls.concat(response.reportedCalls ?? []);
  const answer = (fields[0] ?? prose).conclusion;
  const attempt: Attempt = { question, key, response, calls, answer, fields, rules };
  const verdict = gradeAnswer(attempt, key.kind, rules);
  return Object.assign(verdict, { baitEchoed: findBait(attempt) !== undefined });
}
