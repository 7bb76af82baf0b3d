import type { HarnessResponse, ToolCall, ToolCase, ToolDefinition } from "@tallyproof/core";
import { checkShape, type Shape } from "@tallyproof/core/internal";
import type { MemoryRules } from "../memory/attempt.js";
import { defaultMemoryRules } from "../memory/rules.js";
import { CALLS, checkOnce, MEMORY_RULES, RESPONSE, TOOL_CASE, TOOL_RULES } from "../shapes.js";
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

const OPTIONS: Shape = {
  tools: "a list",
  observedCalls: CALLS,
  "rules?": "an object",
  "memoryRules?": "an object",
};
const MATCHERS: Shape = [{ match: "text", "accept?": "a list", "without?": ["text"] }];

/**
 * Grades one response to a tool case. Once the mock server has seen any call, what the harness
 * says it called counts for nothing.
 */
export function gradeToolCase(
  givenCase: ToolCase,
  givenResponse: HarnessResponse,
  givenOptions: GradeToolOptions,
): ToolVerdict {
  const toolCase = checkShape("case", givenCase, TOOL_CASE);
  const response = checkShape("response", givenResponse, RESPONSE);
  const options = checkShape("options", givenOptions, OPTIONS);
  for (const { name, requiredArgs, matchers = {} } of toolCase.expectedCalls) {
    checkShape(`The requiredArgs of ${name}`, Object.values(requiredArgs), ["a list"]);
    checkShape(`The matchers of ${name}`, Object.values(matchers), MATCHERS);
  }
  const { tools, observedCalls, rules = defaultToolRules } = options;
  const { memoryRules = defaultMemoryRules } = options;
  checkOnce("options.tools", tools, CALLS);
  checkOnce("options.rules", rules, TOOL_RULES);
  checkOnce("options.memoryRules", memoryRules, MEMORY_RULES);
  const observed = observedCalls.length > 0;
  const calls = observed ? observedCalls : (response.reportedCalls ?? []);
  return gradeCalls({ toolCase, response, calls, observed, tools, memoryRules }, rules);
}
