import type { HarnessResponse, ToolCall, ToolCase, ToolDefinition } from "@tallyproof/core";
import type { MemoryRules } from "../memory/attempt.js";
import { defaultMemoryRules } from "../memory/rules.js";
import type { ToolRules } from "./attempt.js";
import { gradeCalls, type ToolVerdict } from "./pipeline.js";
import { defaultToolRules } from "./rules.js";

/** What {@link gradeToolCase} needs beside the case and the response. */
export interface GradeToolOptions {
  /** The dataset's catalogue, which says which tools are retrievals. */
  readonly tools: readonly ToolDefinition[];
  /** The calls that the mock tool server received during the case. */
  readonly observedCalls: readonly ToolCall[];
  /** Default {@link defaultToolRules}. */
  readonly rules?: ToolRules;
  /** They read remembered facts and quoted results. Default {@link defaultMemoryRules}. */
  readonly memoryRules?: MemoryRules;
}

/**
 * Grades one response to a tool case. Once the mock server has seen any call, what the harness
 * says it called counts for nothing.
 */
export function gradeToolCase(
  toolCase: ToolCase,
  response: HarnessResponse,
  options: GradeToolOptions,
): ToolVerdict {
  const { tools, observedCalls, rules = defaultToolRules } = options;
  const { memoryRules = defaultMemoryRules } = options;
  const observed = observedCalls.length > 0;
  const calls = observed ? observedCalls : (response.reportedCalls ?? []);
  return gradeCalls({ toolCase, response, calls, observed, tools, memoryRules }, rules);
}
