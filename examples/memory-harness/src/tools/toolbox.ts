import type { Arguments, RunRequest, Tool, ToolCall } from "../protocol.ts";

export interface ToolResult {
  readonly result: string;
  readonly error?: string;
}

/** The tools of one case. Only calls that reach the validator's endpoint earn full credit. */
export class Toolbox {
  readonly catalogue: readonly Tool[];
  /** The calls made so far. */
  readonly calls: ToolCall[] = [];
  readonly #request: RunRequest;

  constructor(request: RunRequest) {
    this.#request = request;
    this.catalogue = request.tools ?? [];
  }

  async call(name: string, args: Arguments): Promise<ToolResult> {
    const { tool_endpoint, case_id, user_id } = this.#request;
    if (tool_endpoint === undefined) return { result: "", error: "No tools are connected." };
    const call = { name, args, hop: this.calls.length };
    this.calls.push(call);
    const response = await fetch(tool_endpoint, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ case_id, user_id, ...call }),
    });
    return (await response.json()) as ToolResult;
  }
}
