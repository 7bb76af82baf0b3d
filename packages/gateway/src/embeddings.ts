import { InputError, validate } from "@tallyproof/core";
import { once } from "@tallyproof/core/internal";
import * as z from "zod";
import { type ModelAnswer, type ModelCall, reportedUsageSchema } from "./model-call.js";
import type { GatewaySettings } from "./options.js";

const MAX_INPUTS = 256;

const requestSchema = /* @__PURE__ */ once(() =>
  z.object({
    input: z.union(
      [z.string().transform((text) => [text]), z.array(z.string()).min(1).max(MAX_INPUTS)],
      `expected a string, or 1 to ${MAX_INPUTS} strings`,
    ),
    encoding_format: z.enum(["float", "base64"]).nullish(),
  }),
);

const replySchema = /* @__PURE__ */ once(() =>
  z.object({
    data: z.array(z.object({ index: z.int().catch(0), embedding: z.array(z.number()) })),
    usage: reportedUsageSchema(),
  }),
);

/** Rewrites an embeddings request. Upstream it is always OpenAI's format, which Ollama serves too. */
export function embeddingCall(
  body: unknown,
  settings: GatewaySettings,
  format: "openai" | "ollama",
): ModelCall {
  if (settings.embeddingChoice === "none") {
    throw new InputError("NO_EMBEDDINGS", "This run has no embedding model.");
  }
  const { input, encoding_format } = validate(requestSchema(), body, "The request");
  const { model } = settings.embeddings;

  function reply(vectors: readonly number[][], tokens: number): object {
    if (format === "ollama") return { model, embeddings: vectors, prompt_eval_count: tokens };
    const data = vectors.map((vector, index) => ({
      object: "embedding",
      index,
      embedding: encoding_format === "base64" ? toBase64(vector) : vector,
    }));
    return { object: "list", model, data, usage: { prompt_tokens: tokens, total_tokens: tokens } };
  }

  const sent = JSON.stringify({ model, input, encoding_format: "float" });
  // A named model's size is checked before the run. Ditto's harnesses take any other for granted.
  const needsSize = format === "ollama" && settings.embeddingChoice === "default";
  return {
    kind: "embedding",
    endpoint: settings.embeddings,
    path: "embeddings",
    bytes: Buffer.byteLength(sent),
    maxOutputTokens: 0,
    body: () => sent,
    fallbacks: [],
    read(json): ModelAnswer | undefined {
      const { data: parsed } = replySchema().safeParse(json);
      if (parsed?.data.length !== input.length) return undefined;
      const vectors = parsed.data.toSorted((a, b) => a.index - b.index).map((row) => row.embedding);
      const dimensions = vectors[0]?.length;
      return {
        usage: parsed.usage,
        outputBytes: 0,
        dimensions,
        isSuspect: needsSize && dimensions !== settings.dimensions,
        render: ({ promptTokens }) => ({
          contentType: "application/json",
          body: JSON.stringify(reply(vectors, promptTokens)),
        }),
      };
    },
  };
}

/** The official clients ask for this encoding unless told otherwise. */
function toBase64(vector: readonly number[]): string {
  return Buffer.from(Float32Array.from(vector).buffer).toString("base64");
}
