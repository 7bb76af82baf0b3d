import { type Command, Option } from "@commander-js/extra-typings";
import { InputError, type JsonObject, parseJson } from "@tallyproof/core";
import { isJson, isRecord } from "@tallyproof/core/internal";
import {
  checkUpstream,
  DEFAULT_MODEL,
  type GatewayOptions,
  THINKING,
  type Thinking,
} from "@tallyproof/gateway";
import type { Context } from "./command.js";
import { numberOption } from "./number-option.js";
import { refuseFlags } from "./refuse-flags.js";

/** What {@link addGatewayOptions} adds to a command's options. */
export interface GatewayChoice {
  readonly upstream?: string;
  readonly upstreamKeyEnv?: string;
  readonly model?: string;
  readonly thinking?: Thinking;
  readonly contextTokens?: number;
  readonly maxOutputTokens?: number;
  readonly upstreamTimeout?: number;
  readonly withoutTools?: boolean;
  readonly withoutEmbeddings?: boolean;
  readonly embeddingDimensions?: number;
  readonly forceFields?: JsonObject;
  readonly embeddingModel?: string;
  readonly embeddingUpstream?: string;
  readonly budgetTokens?: number;
  readonly budgetRequests?: number;
  readonly budgetUsd?: number;
  readonly pricePrompt?: number;
  readonly priceOutput?: number;
}

const KEY_VARIABLE = "TALLYPROOF_UPSTREAM_KEY";
const DEPENDENT_FLAGS = [
  "upstreamKeyEnv",
  "model",
  "thinking",
  "contextTokens",
  "maxOutputTokens",
  "upstreamTimeout",
  "withoutTools",
  "withoutEmbeddings",
  "embeddingDimensions",
  "forceFields",
  "embeddingModel",
  "embeddingUpstream",
  "budgetTokens",
  "budgetRequests",
  "budgetUsd",
  "pricePrompt",
  "priceOutput",
] as const;

/** The names of all the options that {@link addGatewayOptions} adds. */
export const GATEWAY_FLAGS: readonly string[] = ["upstream", ...DEPENDENT_FLAGS];

/** Adds `--upstream` and the flags that go with it. */
export function addGatewayOptions<Args extends unknown[], Options extends Record<string, unknown>>(
  command: Command<Args, Options>,
): Command<Args, Options & Readonly<GatewayChoice>> {
  const number = (flag: string, description: string, integer: boolean): void => {
    command.option(`${flag} <n>`, description, numberOption(flag, { min: 0, integer }));
  };
  command.optionsGroup("The frozen model:");
  command.option("--upstream <url>", "serve the model from this OpenAI-compatible API");
  command.option(
    "--upstream-key-env <name>",
    `the variable with its key (default: ${KEY_VARIABLE})`,
  );
  command.option("--model <name>", `its name for the frozen model (default: ${DEFAULT_MODEL})`);
  const thinking = new Option("--thinking <mode>", "whether the model thinks (default: left open)");
  command.addOption(thinking.choices(THINKING));
  number("--context-tokens", "the context that the upstream must have (default: 16384)", true);
  number("--max-output-tokens", "the longest reply (default: 8192, or half the context)", true);
  number("--upstream-timeout", "seconds for one request (default: 240)", false);
  command.option("--without-tools", "serve no tool calls");
  command.option("--force-fields <json>", "fields to force into every chat request", parseFields);
  command.option(
    "--embedding-model <name>",
    "the frozen embedding model (default: embeddinggemma)",
  );
  command.option("--embedding-upstream <url>", "serve embeddings from here, with no key");
  number("--embedding-dimensions", "the size of its vectors (default: 768)", true);
  const none = new Option("--without-embeddings", "serve no embeddings");
  command.addOption(none.conflicts(["embeddingModel", "embeddingUpstream", "embeddingDimensions"]));
  number("--budget-tokens", "tokens that one run may spend (default: 20000000)", true);
  number("--budget-requests", "requests that one run may make (default: 20000)", true);
  number("--budget-usd", "dollars that one run may spend; needs the prices", false);
  number("--price-prompt", "dollars for a million prompt tokens", false);
  number("--price-output", "dollars for a million output tokens", false);
  command.optionsGroup("Options:");
  return command;
}

function parseFields(text: string): JsonObject {
  const value = parseJson(text, "--force-fields");
  if (isRecord(value) && isJson(value)) return value;
  throw new InputError(
    "USAGE",
    '--force-fields is not an object. Pass one like {"temperature":0}.',
  );
}

/**
 * The gateway that the flags ask for, if any. Its upstream is tried first, so that a wrong URL, key
 * or model shows at once.
 */
export async function chosenGateway(
  choice: GatewayChoice,
  context: Context,
): Promise<GatewayOptions | undefined> {
  const { upstream, model, thinking, contextTokens, maxOutputTokens, upstreamTimeout } = choice;
  if (upstream === undefined) {
    refuseFlags(choice, DEPENDENT_FLAGS, "--upstream");
    return undefined;
  }
  const options: GatewayOptions = {
    upstream,
    model,
    apiKey: keyOf(choice, context),
    forcedFields: choice.forceFields,
    thinking,
    contextTokens,
    maxOutputTokens,
    timeoutMs: upstreamTimeout === undefined ? undefined : upstreamTimeout * 1000,
    tools: !choice.withoutTools,
    embeddings: embeddingsOf(choice),
    budget: {
      tokens: choice.budgetTokens,
      requests: choice.budgetRequests,
      costUsd: choice.budgetUsd,
    },
    prices: pricesOf(choice),
  };
  await checkUpstream({ ...options, signal: context.interruption() });
  return options;
}

function embeddingsOf(choice: GatewayChoice): GatewayOptions["embeddings"] {
  const {
    embeddingModel: model,
    embeddingUpstream: upstream,
    embeddingDimensions: dimensions,
  } = choice;
  if (choice.withoutEmbeddings) return false;
  if ((model ?? upstream ?? dimensions) === undefined) return undefined;
  return { model: model ?? "embeddinggemma", upstream, dimensions };
}

/** The key is never a flag's value, which other users of the machine could read. */
export function keyOf({ upstreamKeyEnv }: GatewayChoice, { env }: Context): string | undefined {
  const key = env[upstreamKeyEnv ?? KEY_VARIABLE]?.trim();
  if (upstreamKeyEnv === undefined || key) return key;
  // Not quoted, in case the key itself was passed.
  const problem = "The variable that --upstream-key-env names is not set";
  throw new InputError("USAGE", `${problem}. Export the key, and pass the variable's name.`);
}

function pricesOf({ pricePrompt, priceOutput }: GatewayChoice): GatewayOptions["prices"] {
  if (pricePrompt === undefined && priceOutput === undefined) return undefined;
  if (pricePrompt === undefined || priceOutput === undefined) {
    throw new InputError("USAGE", "Pass both --price-prompt and --price-output, or neither.");
  }
  return { prompt: pricePrompt, output: priceOutput };
}
