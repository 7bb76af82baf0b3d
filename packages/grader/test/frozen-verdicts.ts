import { readFileSync } from "node:fs";
import type { AnswerKey, HarnessResponse, ToolCall, ToolCase } from "@tallyproof/core";
import type * as grader from "../src/index.js";

/** The part of the grader that the frozen verdicts replay, so that a mutant can stand in. */
export type Replayed = Pick<typeof grader, "gradeMemoryCase" | "gradeToolCase" | "memoryRules">;

/** One input, and the whole verdict that release 1 gave it. */
export interface FrozenVerdict {
  /** The input as JSON. */
  readonly input: string;
  readonly expected: unknown;
  readonly replay: (subject: Replayed) => unknown;
}

type Span = [field: string, start: number, end: number];
type Verdict = [score: number, rule: string, reason: string, explanation: string, span?: Span];

interface MemoryLine {
  readonly question: string;
  readonly key: AnswerKey;
  readonly excuseRejectedDecoys?: boolean;
  readonly answers: readonly [response: string | HarnessResponse, ...Verdict][];
}

interface ToolLine {
  readonly toolCase: ToolCase;
  readonly tools: grader.GradeToolOptions["tools"];
  readonly attempts: readonly [ToolCall[], HarnessResponse, verdict: unknown][];
}

function linesOf<Line>(folder: string, file: string): Line[] {
  const lines = readFileSync(`${folder}/${file}`, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Line);
}

function wholeVerdict([score, rule, reason, explanation, span]: Verdict): unknown {
  const verdict = { score, correct: score === 1, rule, reason, explanation };
  const place = span && { span: { field: span[0], start: span[1], end: span[2] } };
  return { ...verdict, ...place, baitEchoed: reason === "bait" };
}

/** Reads `fixtures/release-1`, which is `folder`. */
export function frozenVerdicts(folder: string): FrozenVerdict[] {
  const memory = linesOf<MemoryLine>(folder, "memory.jsonl").flatMap(
    ({ question, key, excuseRejectedDecoys, answers }) =>
      answers.map(([given, ...verdict]): FrozenVerdict => {
        const response = typeof given === "string" ? { text: given } : given;
        return {
          input: JSON.stringify({ question, key, response }),
          expected: wholeVerdict(verdict),
          replay: ({ gradeMemoryCase, memoryRules }) =>
            gradeMemoryCase({ question, key }, response, {
              rules: memoryRules({ excuseRejectedDecoys }),
            }),
        };
      }),
  );
  const tools = linesOf<ToolLine>(folder, "tools.jsonl").flatMap(({ toolCase, tools, attempts }) =>
    attempts.map(([observedCalls, response, expected]): FrozenVerdict => ({
      input: JSON.stringify({ toolCase, observedCalls, response }),
      expected,
      replay: ({ gradeToolCase }) => gradeToolCase(toolCase, response, { tools, observedCalls }),
    })),
  );
  return [...memory, ...tools];
}
