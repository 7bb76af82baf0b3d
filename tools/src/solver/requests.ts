import type { ToolCall } from "@tallyproof/core";
import type { Slots, ToolResult } from "@tallyproof/dataset-generator";
import { recallFact } from "./facts.js";
import type { Grammar } from "./grammar.js";
import type { Memory } from "./memory.js";
import type { Parse } from "./patterns.js";

/** The tool server, as a harness sees it. */
export type CallTool = (call: ToolCall) => ToolResult;

const RETRIEVAL = /^(search_memories|search_subjects|fetch_memories)/;
const HANDLE = /https:\S+|job-\w+/;

/** The slot that gave an argument its value in a practice request, if one did. */
function sourceOf(accepted: readonly string[], practice: Slots): string | undefined {
  const gave = (filler: string | number): boolean =>
    accepted.some((value) => String(filler).includes(value));
  return Object.entries(practice).find(([, filler]) => gave(filler))?.[0];
}

function addressOf({ owner }: Parse, memory: Memory): string | undefined {
  return memory.said("can be reached at").find((said) => said.owner === owner)?.slots.address;
}

/** Does what a request asks, and returns the prose. Returns nothing if it is no tool request. */
export function carryOut(
  text: string,
  callTool: CallTool,
  memory: Memory,
  grammar: Grammar,
): string | undefined {
  const [best] = grammar.tables
    .flatMap(({ example, parse }) =>
      example ? parse(text).map((request) => ({ request, example })) : [],
    )
    .sort((a, b) => b.request.fit - a.request.fit);
  if (!best) return undefined;
  const { request, example } = best;
  if (example.calls.some(({ name }) => RETRIEVAL.test(name))) return recallFact(text, memory);

  let result = "";
  // A plan lists a call twice only for a retry, and the server says when one is needed.
  for (const { name, requiredArgs } of new Set(example.calls)) {
    const filled = Object.entries(requiredArgs).map(([argument, accepted]) => {
      const slot = sourceOf(accepted, example.slots);
      const value = slot
        ? request.slots[slot]
        : (HANDLE.exec(result)?.[0] ?? addressOf(request, memory));
      return [argument, value ?? ""] as const;
    });
    const call = { name, args: Object.fromEntries(filled) };
    const served = callTool(call);
    ({ result } = served.error === undefined ? served : callTool(call));
  }
  return grammar.quoting("A recent survey counted")(result)[0]?.slots.needle ?? "Done.";
}
