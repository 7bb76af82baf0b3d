import { fields, hashJson, InputError, type JsonObject } from "@tallyproof/core";
import { checkUpstream, DEFAULT_MODEL, type GatewayOptions, THINKING } from "@tallyproof/gateway";
import * as z from "zod";

/** Where one validator serves the frozen model from. What is served is the policy's to say. */
export interface Upstream {
  /** The base URL of an OpenAI-compatible API. */
  readonly url: string;
  readonly apiKey?: string;
  /** Where the embedding model is served, with no key. Default: the same upstream. */
  readonly embeddingUrl?: string;
}

/** The model, as a policy freezes it for every validator. */
export interface FrozenModel extends Pick<
  GatewayOptions,
  "thinking" | "tools" | "contextTokens" | "maxOutputTokens"
> {
  readonly name: string;
  /** `false` serves no embeddings. */
  readonly embeddingModel?: string | false;
  readonly embeddingDimensions?: number;
  readonly forcedFields?: JsonObject;
  readonly budget?: GatewayOptions["budget"];
  readonly prices?: GatewayOptions["prices"];
}

/** Null is a challenge with no model. Absent is the default model. */
export function frozenModelSchema(): z.ZodType<FrozenModel | null> {
  const [count, price] = [z.int().min(1).optional(), z.number().min(0)];
  return z
    .strictObject({
      name: z.string().min(1).default(DEFAULT_MODEL),
      thinking: z.enum(THINKING).optional(),
      tools: z.boolean().optional(),
      contextTokens: z.int().min(2048).max(1_000_000).optional(),
      maxOutputTokens: count,
      embeddingModel: z.union([z.string().min(1), z.literal(false)]).optional(),
      embeddingDimensions: count,
      forcedFields: z.record(z.string(), fields.json()).optional(),
      budget: z
        .strictObject({ tokens: count, requests: count, costUsd: price.optional() })
        .optional(),
      prices: z
        .strictObject({ prompt: price, output: price, embedding: price.optional() })
        .optional(),
    })
    .refine(
      (model) => model.embeddingDimensions === undefined || Boolean(model.embeddingModel),
      "expected an embeddingModel beside embeddingDimensions",
    )
    .nullable()
    .default({ name: DEFAULT_MODEL });
}

/** Gives the gateway that serves a policy's model, or none if it has no model. */
export type ModelServer = (
  model: FrozenModel | null,
  signal?: AbortSignal,
) => Promise<GatewayOptions | undefined>;

/** Tries each model until it has once answered, so that a wrong URL, key or name shows at once. */
export function modelServer(upstream: Upstream | undefined): ModelServer {
  const answering = new Set<string>();
  return async (model, signal) => {
    if (!model) return undefined;
    const gateway = gatewayFor(model, upstream);
    if (!answering.has(hashJson(model))) await checkUpstream({ ...gateway, signal });
    answering.add(hashJson(model));
    return gateway;
  };
}

function gatewayFor(model: FrozenModel, upstream: Upstream | undefined): GatewayOptions {
  if (!upstream) {
    const problem = `The policy freezes the model ${model.name}, and no upstream serves it`;
    throw new InputError("NO_UPSTREAM", `${problem}. Give this validator an "upstream".`);
  }
  const { name, embeddingModel, embeddingDimensions: dimensions, ...limits } = model;
  return {
    ...limits,
    model: name,
    upstream: upstream.url,
    apiKey: upstream.apiKey,
    embeddings:
      typeof embeddingModel !== "string"
        ? embeddingModel
        : { model: embeddingModel, upstream: upstream.embeddingUrl, dimensions },
  };
}
