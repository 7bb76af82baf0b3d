import { randomUUID } from "node:crypto";
import { once } from "@tallyproof/core/internal";
import * as z from "zod";
import { type ChatRequest, parseChatRequest } from "./chat-request.js";
import {
  type Charge,
  type ModelAnswer,
  type ModelCall,
  reportedUsageSchema,
} from "./model-call.js";
import type { GatewaySettings } from "./options.js";

interface Choice {
  readonly message: {
    readonly content?: string | null;
    readonly tool_calls?: readonly object[] | null;
  };
  readonly finish_reason?: string | null;
}

// Reasoning text and the provider's own fields stop here.
const replySchema = /* @__PURE__ */ once(() => {
  const toolCall = z.object({
    id: z.string().catch(() => `call_${randomUUID()}`),
    type: z.literal("function").catch("function"),
    function: z.object({ name: z.string(), arguments: z.string().catch("{}") }),
  });
  const choice = z.object({
    message: z.object({ content: z.string().nullish(), tool_calls: z.array(toolCall).nullish() }),
    // Some routers report a provider's failure as a 200 with this reason.
    finish_reason: z
      .string()
      .nullish()
      .refine((reason) => reason !== "error"),
  });
  return z.object({ choices: z.tuple([choice], z.unknown()), usage: reportedUsageSchema() });
});

/** Rewrites a chat request so that it can only reach the frozen model. */
export function chatCall(body: unknown, settings: GatewaySettings): ModelCall {
  const request = parseChatRequest(body);
  const { model } = settings.chat;
  const maxOutputTokens = Math.min(request.maxOutputTokens ?? Infinity, settings.maxOutputTokens);
  const forced = { ...settings.forcedFields, model, max_tokens: maxOutputTokens, stream: false };
  return {
    kind: "chat",
    endpoint: settings.chat,
    path: "chat/completions",
    body: JSON.stringify({ ...request.forwarded, ...forced }),
    maxOutputTokens,
    read(reply): ModelAnswer | undefined {
      const { data } = replySchema().safeParse(reply);
      if (!data) return undefined;
      const [choice] = data.choices;
      return {
        usage: data.usage,
        outputBytes: Buffer.byteLength(JSON.stringify(choice.message)),
        render: (charge) => render(request, model, choice, charge),
      };
    },
  };
}

function render(
  request: ChatRequest,
  model: string,
  { message, finish_reason }: Choice,
  { promptTokens, outputTokens }: Charge,
): ReturnType<ModelAnswer["render"]> {
  const header = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };
  const usage = {
    prompt_tokens: promptTokens,
    completion_tokens: outputTokens,
    total_tokens: promptTokens + outputTokens,
  };
  const calls = message.tool_calls?.length ? message.tool_calls : undefined;
  const said = { role: "assistant", content: message.content ?? null, tool_calls: calls };
  const end = { index: 0, finish_reason: finish_reason ?? (calls ? "tool_calls" : "stop") };
  if (!request.stream) {
    const choices = [{ ...end, message: said }];
    const body = JSON.stringify({ ...header, object: "chat.completion", choices, usage });
    return { contentType: "application/json", body };
  }

  // The upstream is never streamed from, so a failure can still be retried and nothing is served
  // before it is counted. A client that asked for a stream gets the whole reply as one.
  const delta = { ...said, tool_calls: calls?.map((call, index) => ({ index, ...call })) };
  const chunks = [
    { choices: [{ index: 0, delta, finish_reason: null }] },
    { choices: [{ ...end, delta: {} }] },
    ...(request.streamUsage ? [{ choices: [], usage }] : []),
  ].map((chunk) => JSON.stringify({ ...header, object: "chat.completion.chunk", ...chunk }));
  const events = [...chunks, "[DONE]"].map((data) => `data: ${data}\n\n`);
  return { contentType: "text/event-stream", body: events.join("") };
}
