import { chatCall } from "./chat.js";
import { type Dialect, dialectsOf } from "./dialect.js";
import { embeddingCall } from "./embeddings.js";
import { type Exchange, exchange, type UpstreamFailure } from "./exchange.js";
import { printable } from "./http/client.js";
import type { ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";

// Some chat templates refuse a system message, or a tool's result, and every run has those.
const SYSTEM = { role: "system", content: "Be brief." };
const user = (content: string): object => ({ role: "user", content });
const SAY_OK = { messages: [SYSTEM, user("Say OK.")] };
const BRIEF = { ...SAY_OK, max_tokens: 64 };
const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const WITH_TOOLS = {
  tools: [
    {
      type: "function",
      function: { name: "get_time", description: "The time in a city.", parameters },
    },
  ],
  tool_choice: "auto",
};
/** Mistral's templates want nine letters or digits. */
const CALL_ID = "call00001";
const CALL = { id: CALL_ID, function: { name: "get_time", arguments: '{"city":"Oslo"}' } };
const AFTER_A_CALL = {
  ...WITH_TOOLS,
  messages: [
    SYSTEM,
    user("What time is it in Oslo?"),
    { role: "assistant", content: "", tool_calls: [CALL] },
    { role: "tool", tool_call_id: CALL_ID, content: "12:00" },
    { role: "assistant", content: "Noon." },
    user("Say OK."),
  ],
};
/** Each word is one token to every tokenizer in use. */
const TWO_TOKENS = " this one";

const MENDS = {
  reach: "Check that it is running, and its URL (most end in /v1), key and model name.",
  credit: "Add credit to the account, or raise the key's limit.",
  rate: "Raise the account's rate limit, or try again later.",
  thinking: "Serve a model that can do as --thinking says, or pass its switch in --force-fields.",
  tools:
    "Turn tool calling on (vLLM: --enable-auto-tool-choice --tool-call-parser NAME; llama.cpp: --jinja, and a chat template with tools), or pass --without-tools.",
  context:
    "Serve a longer context (vLLM: --max-model-len; llama.cpp: --ctx-size; Ollama: OLLAMA_CONTEXT_LENGTH), or promise less with --context-tokens.",
  embeddings:
    "Serve one and name it with --embedding-model or --embedding-upstream, or pass --without-embeddings.",
  dimensions: "Serve a model of that size, or state the size with --embedding-dimensions.",
};

/** What is wrong with the upstream. Its `detail` names the upstream and the mend. */
export type Diagnosis = UpstreamFailure | undefined;

/** Asks the upstream questions of the gateway's own, which a fit one answers whatever a submission does. */
export class Prober {
  /** The dialect in which the upstream last answered. */
  dialect: Dialect;

  readonly #settings: GatewaySettings;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal | undefined;

  constructor(settings: GatewaySettings, timeoutMs: number, signal: AbortSignal | undefined) {
    [this.dialect] = dialectsOf(settings.thinking);
    this.#settings = settings;
    this.#timeoutMs = timeoutMs;
    this.#signal = signal;
  }

  /** Asks as a run does: with the whole output limit, and with tools if its call had some. */
  async probe(kind: ModelCall["kind"]): Promise<Diagnosis> {
    if (kind === "embedding") return this.#embeddings();
    const asked = kind === "tools" ? AFTER_A_CALL : SAY_OK;
    const result = await this.#chat(asked);
    if (this.#isRight(result)) return undefined;
    const { model } = this.#settings.chat;
    if (result.kind !== "answered" && result.kind !== "rejected" && result.kind !== "failed") {
      return this.#finding(result, `does not serve ${model}`, "reach");
    }

    // Which part of it fails is found by asking for less, and not from an error's wording.
    const limit = `replies of up to ${this.#settings.maxOutputTokens} tokens`;
    return (
      (await this.#findDialect()) ??
      this.#finding(await this.#chat(SAY_OK), `refuses ${limit}`, "context") ??
      (kind === "tools"
        ? this.#finding(await this.#chat(asked), "refuses tools", "tools")
        : undefined)
    );
  }

  /** Looks for what an upstream drops without a word. Only its count of a prompt can show that. */
  async measure(): Promise<Diagnosis> {
    const { contextTokens, tools, timeoutMs } = this.#settings;
    const pairs = Math.floor(contextTokens * 0.45);
    const content = `${TWO_TOKENS.repeat(pairs).trim()} Say OK.`;
    const long = await this.#chat({ ...BRIEF, messages: [SYSTEM, user(content)] }, timeoutMs);
    const prompt = `a prompt of ${2 * pairs} tokens`;
    if (long.kind !== "answered") return this.#finding(long, `refuses ${prompt}`, "context");

    const countOf = (result: Exchange): number =>
      (result.kind === "answered" ? result.answer.usage.prompt_tokens : undefined) ?? NaN;
    const [all, bare] = [countOf(long), countOf(await this.#chat(BRIEF))];
    if (all > bare && all < 1.9 * pairs) return this.#unfit(`cuts ${prompt} to ${all}`, "context");
    const isExact = Math.abs(all - bare - 2 * pairs) <= 2;
    const dropsTools =
      tools && isExact && countOf(await this.#chat({ ...BRIEF, ...WITH_TOOLS })) <= bare;
    return dropsTools ? this.#unfit("leaves the tools out of the prompt", "tools") : undefined;
  }

  async #findDialect(): Promise<Diagnosis> {
    const { thinking, chat } = this.#settings;
    let found: Diagnosis;
    for (const dialect of dialectsOf(thinking)) {
      const result = await this.#chat(BRIEF, this.#timeoutMs, dialect);
      if (this.#isRight(result)) {
        this.dialect = dialect;
        return undefined;
      }
      const finding = this.#finding(result, `does not serve ${chat.model}`, "reach");
      if (finding && finding.kind !== "rejected") return finding;
      found = finding
        ? (found ?? finding)
        : this.#unfit(`does not turn thinking ${thinking ?? ""}`, "thinking");
    }
    return found;
  }

  async #embeddings(): Promise<Diagnosis> {
    const { embeddings, dimensions } = this.#settings;
    const call = embeddingCall({ input: "OK" }, this.#settings, "openai");
    const result = await exchange(call, this.dialect, this.#timeoutMs, this.#signal);
    if (result.kind !== "answered") {
      return this.#finding(
        result,
        `does not serve the embedding model ${embeddings.model}`,
        "embeddings",
      );
    }
    const size = result.answer.dimensions;
    if (size === dimensions) return undefined;
    return this.#unfit(
      `gives embeddings of ${size ?? 0} dimensions, not ${dimensions}`,
      "dimensions",
    );
  }

  #chat(body: object, timeoutMs = this.#timeoutMs, dialect = this.dialect): Promise<Exchange> {
    return exchange(chatCall(body, this.#settings), dialect, timeoutMs, this.#signal);
  }

  #isRight(result: Exchange): boolean {
    if (result.kind !== "answered") return false;
    const { thinking } = this.#settings;
    return thinking !== (result.answer.hasThought ? "off" : "on");
  }

  #finding(result: Exchange, problem: string, mend: keyof typeof MENDS): Diagnosis {
    if (result.kind === "answered") return undefined;
    const cause =
      result.kind === "unpaid" ? "credit" : result.kind === "rate-limited" ? "rate" : mend;
    return {
      ...result,
      detail: `${this.#address(mend)} ${problem} (${result.detail}). ${MENDS[cause]}`,
    };
  }

  #unfit(problem: string, mend: keyof typeof MENDS): UpstreamFailure {
    return { kind: "unfit", detail: `${this.#address(mend)} ${problem}. ${MENDS[mend]}` };
  }

  #address(mend: keyof typeof MENDS): string {
    const isEmbedding = mend === "embeddings" || mend === "dimensions";
    return printable(this.#settings[isEmbedding ? "embeddings" : "chat"].base);
  }
}
