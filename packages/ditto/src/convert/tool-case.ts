import type { ExpectedCall, ToolCase } from "@tallyproof/core";
import type { DittoToolCase } from "../files/types.js";
import type { Needle } from "../tools/needle.js";
import { MAIN_USER } from "./memory-case.js";

/** The calls that a Ditto tool case wants, as ours. */
export function convertExpectedTools({ expected_tools: tools }: DittoToolCase): ExpectedCall[] {
  return (tools ?? []).map(({ name, required_args: required, forbidden_args: forbiddenArgs }) => {
    const accepted = Object.entries(required ?? {}).map(([key, value]) => [key, [value]] as const);
    const requiredArgs = Object.fromEntries(accepted);
    return forbiddenArgs?.length ? { name, requiredArgs, forbiddenArgs } : { name, requiredArgs };
  });
}

/** A Ditto tool case as one of ours. We have no fuzzy trajectories: one becomes unordered. */
export function convertToolCase(toolCase: DittoToolCase, needle: Needle | undefined): ToolCase {
  const maxCalls = toolCase.max_tool_calls ?? 0;
  return {
    id: toolCase.id,
    family: toolCase.category ?? "",
    userId: MAIN_USER,
    prompt: toolCase.prompt ?? "",
    expectedCalls: convertExpectedTools(toolCase),
    ...(toolCase.unordered || toolCase.fuzzy_trajectory ? { unordered: true } : {}),
    ...(maxCalls > 0 ? { maxCalls } : {}),
    ...(toolCase.allow_extra_tools ? { allowExtraCalls: true } : {}),
    ...(needle ? { resultUsage: needle } : {}),
  };
}
