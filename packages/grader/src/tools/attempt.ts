import type { HarnessResponse, ToolCall, ToolCase, ToolDefinition } from "@tallyproof/core";
import type { MemoryRules } from "../memory/attempt.js";
import type { AccuracyRule, AdjustmentRule, CallRules } from "./pipeline.js";

/** One response to one tool case, as the built-in rules and those added to them see it. */
export interface ToolAttempt {
  readonly toolCase: ToolCase;
  readonly response: HarnessResponse;
  /** The calls that the mock server saw or, if it saw none, those that the harness reported. */
  readonly calls: readonly ToolCall[];
  /** Whether `calls` come from the mock server. */
  readonly observed: boolean;
  /** The dataset's catalogue. */
  readonly tools: readonly ToolDefinition[];
  /** The rules that read any fact which the answer must give. */
  readonly memoryRules: MemoryRules;
}

/** Judges the calls of a tool case. */
export type ToolRule = AccuracyRule<ToolAttempt>;

/** Changes the score of a tool case after its calls are judged. */
export type ToolAdjustment = AdjustmentRule<ToolAttempt>;

/** The rules that grade tool cases. */
export type ToolRules = CallRules<ToolAttempt>;

/** Whether the harness answers the tool `name` from its own memory. */
export function isRetrieval({ tools }: ToolAttempt, name: string): boolean {
  return tools.some((tool) => tool.retrieval === true && tool.name === name);
}
