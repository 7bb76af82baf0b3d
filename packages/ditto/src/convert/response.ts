import type { HarnessResponse, ToolCall } from "@tallyproof/core";
import type { DittoCall, DittoResponse } from "../files/types.js";

/** Ditto's calls as ours. */
export function convertCalls(calls: readonly DittoCall[] | null | undefined): ToolCall[] {
  return (calls ?? []).map(({ name, args }) =>
    args === undefined ? { name: name ?? "" } : { name: name ?? "", args },
  );
}

/** A Ditto response as one of ours. Its empty fields are left out. */
export function convertDittoResponse(response: DittoResponse): HarnessResponse {
  const { answer, abstain, confidence, tool_calls: calls } = response;
  const { prompt_tokens: promptTokens, output_tokens: outputTokens } = response;
  return {
    text: response.final_text ?? "",
    ...(answer ? { answer } : {}),
    ...(abstain ? { abstain } : {}),
    ...(typeof confidence === "number" ? { confidence } : {}),
    ...(calls?.length ? { reportedCalls: convertCalls(calls) } : {}),
    ...(promptTokens ? { promptTokens } : {}),
    ...(outputTokens ? { outputTokens } : {}),
  };
}
