import { randomUUID } from "node:crypto";
import { once } from "@tallyproof/core/internal";
import { InputError, type JsonObject } from "@tallyproof/core";
import * as z from "zod";
import { type ChatRequest, parseChatRequest, toolArgumentsSchema } from "./chat-request.js";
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
    function: z.object({ name: z.string(), arguments: toolArgumentsSchema().catch("{}") }),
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

/** The ways in which servers show that a model thought. */
const thoughtSchema = /* @__PURE__ */ once(() => {
  const text = z.string().regex(/\S/);
  const message = z.union([
    z.object({ reasoning: text }),
    z.object({ reasoning_content: text }),
    z.object({ content: z.string().regex(/^\s*<think>\s*(?!<\/think>)\S/) }),
  ]);
  const details = z.object({ reasoning_tokens: z.number().gt(1) });
  return z.union([
    z.object({ choices: z.tuple([z.object({ message })], z.unknown()) }),
    z.object({ usage: z.object({ completion_tokens_details: details }) }),
  ]);
});

/** The output limit when the usual one does not fit beside a long prompt. */
const SHORT_REPLY = 1024;

/** English has about 4 bytes to a token, and no server's context is shorter than 1024. */
function looksCut(bytes: number, promptTokens = 0): boolean {
  return promptTokens >= 1024 && promptTokens < bytes / 5;
}

/** Rewrites a chat request so that it can only reach the frozen model. */
export function chatCall(body: unknown, settings: GatewaySettings): ModelCall {
  const request = parseChatRequest(body);
  if (request.forwarded.tools && !settings.tools) {
    throw new InputError("NO_TOOLS", "This run's model takes no tools.");
  }
  const limit = Math.min(request.maxOutputTokens ?? Infinity, settings.maxOutputTokens);
  const effort = settings.thinking === undefined ? request.reasoningEffort : undefined;
  const { sampling } = request;
  const tuning = effort === undefined ? sampling : { ...sampling, reasoning_effort: effort };
  // A limit that the gateway chose must not fail a request, nor a setting that the model lacks.
  const isOurs = request.maxOutputTokens === undefined && limit > SHORT_REPLY;
  const limits = isOurs ? [limit, SHORT_REPLY] : [limit];
  const tunings = new Set([tuning, sampling, ...(Object.keys(sampling).length > 0 ? [{}] : [])]);
  const fallbacks = [...tunings]
    .flatMap((each) => limits.map((most) => callOf(request, settings, most, each)))
    .slice(1);
  return { ...callOf(request, settings, limit, tuning), fallbacks };
}

function callOf(
  request: ChatRequest,
  { chat: endpoint, forcedFields }: GatewaySettings,
  maxOutputTokens: number,
  tuning: JsonObject,
): ModelCall {
  const { model } = endpoint;
  const asked = { ...request.forwarded, ...tuning };
  const bytes = Buffer.byteLength(JSON.stringify({ ...asked, ...forcedFields }));
  return {
    kind: request.forwarded.tools ? "tools" : "chat",
    endpoint,
    path: "chat/completions",
    bytes,
    maxOutputTokens,
    fallbacks: [],
    body: ({ limitField, thinkingFields }) =>
      JSON.stringify({
        ...asked,
        ...thinkingFields,
        ...forcedFields,
        model,
        [limitField]: maxOutputTokens,
        stream: false,
      }),
    read(reply): ModelAnswer | undefined {
      const { data } = replySchema().safeParse(reply);
      if (!data) return undefined;
      const [choice] = data.choices;
      return {
        usage: data.usage,
        outputBytes: Buffer.byteLength(JSON.stringify(choice.message)),
        hasThought: thoughtSchema().safeParse(reply).success,
        isSuspect: looksCut(bytes, data.usage.prompt_tokens),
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
