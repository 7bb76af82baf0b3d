import { fields, type JsonObject, validate } from "@tallyproof/core";
import { checkObject, once } from "@tallyproof/core/internal";
import * as z from "zod";

/** What is left of a submission's chat request once the gateway has read it. */
export interface ChatRequest {
  /** The fields that go upstream as they are. */
  readonly forwarded: JsonObject;
  /** So do these, if the model takes them. */
  readonly sampling: JsonObject;
  readonly reasoningEffort: string | undefined;
  readonly maxOutputTokens: number | undefined;
  readonly stream: boolean;
  readonly streamUsage: boolean;
}

/** OpenAI's format has a call's arguments as JSON text, and some servers and clients an object. */
export function toolArgumentsSchema(): z.ZodType<string> {
  return fields
    .json()
    .transform((value) => (typeof value === "string" ? value : JSON.stringify(value ?? {})));
}

// An allowlist, at every level. Other fields can choose a second model (`models`), switch on a web
// search (`plugins`, built-in tools), or make the upstream fetch a URL (`image_url`).
const schema = /* @__PURE__ */ once(() => {
  const effort = z
    .enum(["none", "minimal", "low", "medium", "high", "xhigh"])
    .optional()
    .catch(undefined);
  const textParts = z.array(z.object({ type: z.literal("text"), text: z.string() }));
  const toolCall = z.object({
    id: z.string(),
    type: z.literal("function").default("function"),
    function: z.object({ name: z.string(), arguments: toolArgumentsSchema() }),
  });
  const message = z.object({
    role: z.enum(["system", "developer", "user", "assistant", "tool"]),
    content: z.union([z.string(), textParts], "expected text only").nullish(),
    name: z.string().nullish(),
    tool_calls: z.array(toolCall).nullish(),
    tool_call_id: z.string().nullish(),
  });
  const tool = z.object({
    type: z.literal("function"),
    function: z.object({
      name: z.string(),
      description: z.string().nullish(),
      parameters: fields.json().optional(),
      strict: z.boolean().nullish(),
    }),
  });
  const namedTool = z.object({
    type: z.literal("function"),
    function: z.object({ name: z.string() }),
  });
  return z.object({
    messages: z.array(message).min(1),
    tools: z.array(tool).nullish(),
    tool_choice: z.union([z.enum(["none", "auto", "required"]), namedTool]).nullish(),
    parallel_tool_calls: z.boolean().nullish(),
    response_format: z
      .object({
        type: z.enum(["text", "json_object", "json_schema"]),
        json_schema: fields.json().optional(),
      })
      .nullish(),
    temperature: z.number().nullish(),
    top_p: z.number().nullish(),
    presence_penalty: z.number().nullish(),
    frequency_penalty: z.number().nullish(),
    seed: z.number().nullish(),
    stop: z.union([z.string(), z.array(z.string())]).nullish(),
    reasoning_effort: effort,
    reasoning: z.object({ effort }).nullish(),
    max_tokens: z.int().min(1).nullish(),
    max_completion_tokens: z.int().min(1).nullish(),
    n: z.literal(1, "expected 1: send one request for each choice").nullish(),
    stream: z.boolean().nullish(),
    stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  });
});

/** @throws `InputError`, naming the field at fault. */
export function parseChatRequest(body: unknown): ChatRequest {
  const { max_tokens, max_completion_tokens, n, stream, stream_options, ...asked } = validate(
    schema(),
    body,
    "The request",
  );
  const { reasoning, reasoning_effort, tools, tool_choice, parallel_tool_calls, ...rest } = asked;
  const { messages, response_format, ...sampling } = rest;
  // Servers refuse an empty list of tools, a choice among none, and some of them a null.
  const offered = tools?.length ? { tools, tool_choice, parallel_tool_calls } : {};
  return {
    forwarded: checkObject("The request", { messages, response_format, ...offered }) as JsonObject,
    sampling: checkObject("The request", sampling),
    reasoningEffort: reasoning_effort ?? reasoning?.effort,
    maxOutputTokens: max_completion_tokens ?? max_tokens ?? undefined,
    stream: stream === true,
    streamUsage: stream_options?.include_usage === true,
  };
}
