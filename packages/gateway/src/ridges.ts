// The routes of Ridges' proxy, as ridgesai/ridges defines them at 9397a57.
import { InputError, type ModelUsage, round6, validate } from "@tallyproof/core";
import { isRecord, once } from "@tallyproof/core/internal";
import * as z from "zod";
import { chatCall } from "./chat.js";
import { embeddingCall } from "./embeddings.js";
import { tryParseJson } from "./http/body.js";
import type { ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";
import type { Refusal } from "./refusal.js";

/** Ridges always has a limit, and JSON no infinity. */
const NO_LIMIT_USD = 1_000_000;

const inferenceSchema = /* @__PURE__ */ once(() => {
  const parameter = z.object({
    name: z.string(),
    type: z.enum(["boolean", "integer", "number", "string", "array", "object"]),
    description: z.string(),
    required: z.boolean().default(false),
  });
  const tool = z.object({
    name: z.string(),
    description: z.string(),
    parameters: z.array(parameter),
  });
  return z.object({
    temperature: z.number().nullish(),
    messages: z.array(z.object({ role: z.string(), content: z.string() })),
    tool_mode: z.enum(["none", "auto", "required"]).nullish(),
    tools: z.array(tool).nullish(),
  });
});

interface ChatReply {
  readonly choices: readonly [
    {
      readonly message: {
        readonly content: string | null;
        readonly tool_calls?: readonly { function: { name: string; arguments: string } }[];
      };
    },
  ];
}

/** `POST /api/inference`. Whichever model it names, the frozen one answers. */
export function ridgesInference(body: unknown, settings: GatewaySettings): ModelCall {
  const { tool_mode, tools, ...asked } = validate(inferenceSchema(), body, "The request");
  const mode = tool_mode ?? "none";
  if (mode === (tools?.length ? "none" : "required")) {
    const problem = mode === "none" ? "takes no tools" : "needs a tool";
    throw new InputError("INVALID_FIELD", `The tool_mode "${mode}" ${problem}.`);
  }
  const functions = tools?.map(({ name, description, parameters: list }) => {
    const properties = Object.fromEntries(
      list.map((each) => [each.name, { type: each.type, description: each.description }]),
    );
    const required = list.filter((each) => each.required).map((each) => each.name);
    const parameters = { type: "object", properties, required };
    return { type: "function", function: { name, description, parameters } };
  });
  const call = chatCall({ ...asked, tools: functions, tool_choice: mode }, settings);
  return reshaped(call, (reply) => {
    const { content, tool_calls = [] } = (reply as ChatReply).choices[0].message;
    const calls = tool_calls.map(({ function: { name, arguments: text } }) => {
      const values = tryParseJson(Buffer.from(text));
      const entries = Object.entries(isRecord(values) ? values : {});
      return { name, arguments: entries.map(([key, value]) => ({ name: key, value })) };
    });
    return { content: content ?? "", tool_calls: calls };
  });
}

/** `POST /api/embedding`. */
export function ridgesEmbedding(body: unknown, settings: GatewaySettings): ModelCall {
  const request = validate(z.object({ input: z.string() }), body, "The request");
  return reshaped(embeddingCall(request, settings, "openai"), (reply) => ({
    embedding: (reply as { data: readonly [{ embedding: number[] }] }).data[0].embedding,
  }));
}

/** The same call, whose reply in OpenAI's shape is served in another. */
function reshaped(call: ModelCall, reshape: (reply: unknown) => object): ModelCall {
  return {
    ...call,
    fallbacks: call.fallbacks.map((fallback) => reshaped(fallback, reshape)),
    read(json) {
      const answer = call.read(json);
      if (!answer) return undefined;
      return {
        ...answer,
        render(charge) {
          const { contentType, body } = answer.render(charge);
          return { contentType, body: JSON.stringify(reshape(JSON.parse(body))) };
        },
      };
    },
  };
}

function limitOf({ budget }: GatewaySettings): number {
  return Math.min(budget.costUsd, NO_LIMIT_USD);
}

/** The variables that Ridges gives an agent, but for its time limit. */
export function ridgesEnvironment(
  url: string,
  runId: string,
  settings: GatewaySettings,
): Record<string, string> {
  const limit = String(limitOf(settings));
  return { SANDBOX_PROXY_URL: url, EVALUATION_RUN_ID: runId, RIDGES_MAX_COST_USD: limit };
}

/** The reply to `GET /api/v1/usage` or to the older `/api/usage`, if that is the route. */
export function ridgesUsage(
  route: string,
  runId: string,
  usage: ModelUsage,
  settings: GatewaySettings,
): object | undefined {
  const limit = limitOf(settings);
  const { costUsd, requests } = usage;
  const remaining = round6(Math.max(0, limit - costUsd));
  if (route === "GET api/usage") {
    return { used_cost_usd: costUsd, remaining_cost_usd: remaining, max_cost_usd: limit };
  }
  if (route !== "GET api/v1/usage") return undefined;
  return {
    evaluation_run_id: runId,
    total_cost_usd: costUsd,
    budget_remaining_usd: remaining,
    requests,
    prompt_tokens: usage.promptTokens,
    completion_tokens: usage.outputTokens,
    models: requests > 0 ? [settings.chat.model] : [],
  };
}

/** A refusal's status, which on Ridges' routes is Ridges' own. Agents branch on it. */
export function ridgesStatus(route: string, { code, status }: Refusal): number {
  if (route !== "POST api/inference" && route !== "POST api/embedding") return status;
  if (code === "budget-spent") return 429;
  return code === "bad-request" ? 422 : status;
}
