import { InputError, type JsonObject } from "@tallyproof/core";
import { checkNumber, checkObject, wrongArgument } from "@tallyproof/core/internal";
import { parseBaseUrl } from "./http/client.js";
import type { ListenOptions } from "./http/server.js";

/** The frozen model, unless the validator names another. */
export const DEFAULT_MODEL = "qwen/qwen3-32b";

/** Whether the model thinks before it answers, or how hard one that always does. */
export const THINKING = ["off", "on", "low", "medium", "high"] as const;
export type Thinking = (typeof THINKING)[number];

/** What one run may spend. Requests beyond it are refused, which is the submission's fault. */
export interface ModelBudget {
  /** Prompt and output tokens together. Default 20 million. */
  readonly tokens?: number;
  /** Requests sent upstream. Default 20,000. */
  readonly requests?: number;
  /** Needs `prices`. Default: no limit. */
  readonly costUsd?: number;
}

/** US dollars for a million tokens. */
export interface ModelPrices {
  readonly prompt: number;
  readonly output: number;
  /** Default 0. */
  readonly embedding?: number;
}

/** The frozen embedding model. */
export interface EmbeddingOptions {
  readonly model: string;
  /** Default: the chat model's upstream, with its key. */
  readonly upstream?: string;
  readonly apiKey?: string;
  /** The size of its vectors. Default 768, which Ditto's harnesses need. */
  readonly dimensions?: number;
}

/** Options of `startGateway`. */
export interface GatewayOptions extends ListenOptions {
  /** The base URL of an OpenAI-compatible API, such as `http://localhost:11434/v1`. */
  readonly upstream: string;
  /** The upstream's key. It is sent there and appears nowhere else. */
  readonly apiKey?: string;
  /** The upstream's name for the frozen model. Default {@link DEFAULT_MODEL}. */
  readonly model?: string;
  /**
   * `false` serves none, and a request for them is the submission's fault. By default they come from
   * the same upstream's `embeddinggemma`, whose absence shows only when a submission asks.
   */
  readonly embeddings?: EmbeddingOptions | false;
  /** Default: as the upstream is set up, or the submission's `reasoning_effort` asks. */
  readonly thinking?: Thinking;
  /** `false` serves no tool calls, and a request with tools is the submission's fault. */
  readonly tools?: boolean;
  /** The context that the upstream must have. Default 16,384. */
  readonly contextTokens?: number;
  /** Fields forced into every chat request, such as `temperature`. */
  readonly forcedFields?: JsonObject;
  readonly budget?: ModelBudget;
  /** Without prices, the cost is what the upstream reports in `usage.cost`, or 0. */
  readonly prices?: ModelPrices;
  /** The longest reply to one request. Default 8192, or half of `contextTokens` if less. */
  readonly maxOutputTokens?: number;
  /** Requests at the upstream at once; the others wait. Default 8. */
  readonly concurrency?: number;
  /** For one request to the upstream. Default 240 s. */
  readonly timeoutMs?: number;
  /** How long a failing upstream may take to recover. Default 10 s; a rate limit gets 9 times that. */
  readonly patienceMs?: number;
  /** The run's token. Default: a fresh random one. */
  readonly token?: string;
  /** Gives up finding out whose fault a failure was, so that `close` does not wait for that. */
  readonly signal?: AbortSignal;
}

/** A model and where it is served. */
export interface Endpoint {
  readonly base: URL;
  readonly apiKey: string | undefined;
  readonly model: string;
}

/** Checked options, with the defaults filled in. */
export interface GatewaySettings {
  readonly chat: Endpoint;
  readonly embeddings: Endpoint;
  readonly embeddingChoice: "named" | "default" | "none";
  readonly dimensions: number;
  readonly thinking: Thinking | undefined;
  readonly tools: boolean;
  readonly contextTokens: number;
  readonly forcedFields: JsonObject;
  readonly budget: Required<ModelBudget>;
  readonly prices: ModelPrices | undefined;
  readonly maxOutputTokens: number;
  readonly concurrency: number;
  readonly timeoutMs: number;
  readonly patienceMs: number;
}

const COUNT = { min: 1, integer: true };
const DURATION = { min: 0, max: 86_400_000 };

export function gatewaySettings(given: GatewayOptions): GatewaySettings {
  const options = checkObject("options", given);
  const { upstream, apiKey, prices, token, thinking } = options;
  const embeddings = options.embeddings === false ? undefined : options.embeddings;
  if (thinking !== undefined && !THINKING.includes(thinking)) {
    throw wrongArgument("thinking", thinking, `one of ${THINKING.join(", ")}`);
  }
  if (token !== undefined && !/^[\w-]+$/.test(token)) {
    throw new InputError(
      "INVALID_TOKEN",
      "The run's token may hold only letters, digits, - and _.",
    );
  }
  for (const kind of prices ? (["prompt", "output", "embedding"] as const) : []) {
    checkNumber(`prices.${kind}`, prices?.[kind] ?? 0, { min: 0 });
  }
  return {
    chat: endpoint(upstream, apiKey, options.model ?? DEFAULT_MODEL),
    embeddings: endpoint(
      embeddings?.upstream ?? upstream,
      embeddings?.apiKey ?? (embeddings?.upstream === undefined ? apiKey : undefined),
      embeddings?.model ?? "embeddinggemma",
    ),
    embeddingChoice: options.embeddings === false ? "none" : embeddings ? "named" : "default",
    dimensions: checkNumber("embeddings.dimensions", embeddings?.dimensions ?? 768, COUNT),
    thinking,
    tools: options.tools !== false,
    ...lengthsOf(options),
    forcedFields: options.forcedFields ?? {},
    budget: budgetOf(options),
    prices,
    concurrency: checkNumber("concurrency", options.concurrency ?? 8, COUNT),
    timeoutMs: checkNumber("timeoutMs", options.timeoutMs ?? 240_000, DURATION),
    patienceMs: checkNumber("patienceMs", options.patienceMs ?? 10_000, DURATION),
  };
}

function lengthsOf({
  contextTokens,
  maxOutputTokens,
}: GatewayOptions): Pick<GatewaySettings, "contextTokens" | "maxOutputTokens"> {
  if (contextTokens === undefined) {
    return {
      contextTokens: 16_384,
      maxOutputTokens: checkNumber("maxOutputTokens", maxOutputTokens ?? 8192, COUNT),
    };
  }
  checkNumber("contextTokens", contextTokens, { min: 2048, max: 1_000_000, integer: true });
  const most = maxOutputTokens ?? Math.min(8192, contextTokens >> 1);
  return {
    contextTokens,
    maxOutputTokens: checkNumber("maxOutputTokens", most, { ...COUNT, max: contextTokens - 256 }),
  };
}

function endpoint(upstream: string, apiKey: string | undefined, model: string): Endpoint {
  if (apiKey !== undefined && /[^!-~]/.test(apiKey)) {
    const problem = "holds a space, a line end or a character outside ASCII";
    throw new InputError("INVALID_KEY", `The upstream's key ${problem}. Copy it again.`);
  }
  const base = parseBaseUrl(upstream, "The model upstream", "http://localhost:11434/v1");
  return { base, apiKey: apiKey === "" ? undefined : apiKey, model };
}

function budgetOf({ budget = {}, prices }: GatewayOptions): Required<ModelBudget> {
  const { tokens = 20_000_000, requests = 20_000, costUsd } = budget;
  if (costUsd !== undefined && prices === undefined) {
    throw new InputError(
      "PRICES_NEEDED",
      "A budget in dollars needs the model's prices. Pass them.",
    );
  }
  return {
    tokens: checkNumber("budget.tokens", tokens, { min: 0, integer: true }),
    requests: checkNumber("budget.requests", requests, { min: 0, integer: true }),
    costUsd: costUsd === undefined ? Infinity : checkNumber("budget.costUsd", costUsd, { min: 0 }),
  };
}
