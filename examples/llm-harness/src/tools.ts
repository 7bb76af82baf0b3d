import { randomUUID } from "node:crypto";
import type { Memory } from "./memory.ts";

export interface ToolCall {
  readonly name: string;
  readonly args: Readonly<Record<string, unknown>>;
  /** How many calls the case made before this one. */
  readonly hop: number;
}

/** Where one case's calls go. */
export interface ToolRoute {
  readonly case_id: string;
  readonly user_id?: string;
  readonly tool_endpoint?: string;
}

const SEARCH_RESULTS = 8;

/** Carries out a call, and gives the text that the model reads next. */
export async function runTool(call: ToolCall, memory: Memory, route: ToolRoute): Promise<string> {
  const recalled = recall(call, memory);
  if (recalled) return JSON.stringify(recalled);
  remember(call, memory);

  // Only calls that reach the validator's endpoint earn full credit.
  const { tool_endpoint, case_id, user_id } = route;
  if (tool_endpoint === undefined) return "Error: no tools are connected.";
  const response = await fetch(tool_endpoint, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ case_id, user_id, ...call }),
  });
  const { result, error } = (await response.json()) as { result: string; error?: string };
  return error ? `Error: ${error}` : result;
}

/** The four retrieval tools are the harness's own to answer. */
function recall({ name, args }: ToolCall, memory: Memory): unknown[] | undefined {
  const query = texts(args.queries).join(" ");
  switch (name) {
    case "search_memories":
      return memory.search(query, SEARCH_RESULTS);
    case "search_memories_in_subjects":
      return memory.search(query, SEARCH_RESULTS, String(args.subject_id));
    case "search_subjects":
      return memory.searchSubjects(query, SEARCH_RESULTS);
    case "fetch_memories":
      return memory.fetch(texts(args.pairIds));
    default:
      return undefined;
  }
}

/** The endpoint only pretends to write, and later cases ask what was written. */
function remember({ name, args }: ToolCall, memory: Memory): void {
  const [pairId = randomUUID()] = texts(args.pair_id);
  const [prompt = ""] = texts(args.content);
  if (name === "delete_memory") memory.delete(pairId);
  if (name === "save_memory" || name === "update_memory") {
    memory.put({ pair_id: pairId, timestamp: memory.latestTime, prompt, response: "Saved." });
  }
}

/** A model may give a list where one string is wanted, or the reverse. */
function texts(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
