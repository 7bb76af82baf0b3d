import type { JsonObject } from "@tallyproof/core";
import type { Thinking } from "./options.js";

/** One way of telling an upstream the reply's limit and whether to think. Servers differ in both. */
export interface Dialect {
  readonly limitField: "max_tokens" | "max_completion_tokens";
  readonly thinkingFields: JsonObject;
}

function thinkingFieldsOf(thinking: Thinking | undefined): JsonObject[] {
  if (thinking === undefined) return [{}];
  if (thinking !== "on" && thinking !== "off") return [{ reasoning_effort: thinking }];
  const enabled = thinking === "on";
  // vLLM and llama.cpp; Ollama and OpenAI; OpenRouter; a model that has no switch.
  return [
    { chat_template_kwargs: { enable_thinking: enabled } },
    { reasoning_effort: enabled ? "medium" : "none" },
    { reasoning: { enabled } },
    {},
  ];
}

/** The dialects to try, the likeliest first. OpenAI's reasoning models refuse `max_tokens`. */
export function dialectsOf(thinking: Thinking | undefined): [Dialect, ...Dialect[]] {
  return (["max_tokens", "max_completion_tokens"] as const).flatMap((limitField) =>
    thinkingFieldsOf(thinking).map((thinkingFields) => ({ limitField, thinkingFields })),
  ) as [Dialect, ...Dialect[]];
}
