import type { ExpectedCall, HarnessResponse, Json, ToolCall, ToolCase } from "@tallyproof/core";
import { gradeToolCase, type GradeToolOptions } from "../src/index.js";

const tools = [
  { name: "search_memories", description: "", parameters: {}, retrieval: true },
  { name: "book", description: "", parameters: { properties: { seat: { enum: ["aisle"] } } } },
];

export function expected(name: string, args: Record<string, string | string[]> = {}): ExpectedCall {
  const entries = Object.entries(args).map(([key, values]) => [key, [values].flat()]);
  return { name, requiredArgs: Object.fromEntries(entries) };
}

export function call(name: string, args: Json = {}): ToolCall {
  return { name, args };
}

/** Grades `observedCalls` against a case that has only the given fields. */
export function gradeTools(
  fields: Partial<ToolCase>,
  observedCalls: readonly ToolCall[],
  response: Partial<HarnessResponse> = {},
  options: Partial<GradeToolOptions> = {},
) {
  const toolCase = { id: "t", family: "f", userId: "u", prompt: "Do it.", expectedCalls: [] };
  return gradeToolCase(
    { ...toolCase, ...fields },
    { text: "Done.", ...response },
    { tools, observedCalls, ...options },
  );
}
