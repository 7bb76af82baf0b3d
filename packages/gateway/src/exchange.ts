import { isRecord } from "@tallyproof/core";
import { excerpt, MIB, tryParseJson } from "./http/body.js";
import { below, isSuccess, printable, send } from "./http/client.js";
import { chatCall } from "./chat.js";
import { embeddingCall } from "./embeddings.js";
import type { ModelAnswer, ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";

/** How one request to the upstream went wrong. It does not yet say whose fault that is. */
export interface UpstreamFailure {
  readonly kind: "rejected" | "rate-limited" | "failed" | "timeout" | "aborted";
  /** Holds no key. */
  readonly detail: string;
}

export type Exchange =
  { readonly kind: "answered"; readonly answer: ModelAnswer } | UpstreamFailure;

const MAX_REPLY_BYTES = 64 * MIB;
const MAX_PROBE_MS = 60_000;

/** Sends one call upstream, once. */
export async function exchange(
  call: ModelCall,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Exchange> {
  const { base, apiKey } = call.endpoint;
  const outcome = await send({
    url: below(base, call.path),
    body: call.body,
    headers: apiKey === undefined ? {} : { authorization: `Bearer ${apiKey}` },
    maxBytes: MAX_REPLY_BYTES,
    timeoutMs,
    signal,
  });
  switch (outcome.kind) {
    case "aborted":
      return { kind: "aborted", detail: "the request was given up" };
    case "timeout":
      return { kind: "timeout", detail: `no reply within ${timeoutMs / 1000} s` };
    case "unreachable":
      return { kind: "failed", detail: outcome.message };
    case "too-large":
      return { kind: "failed", detail: "a reply of over 64 MiB" };
    case "reply":
      return readReply(call, outcome.status, tryParseJson(outcome.body));
  }
}

function readReply(call: ModelCall, status: number, json: unknown): Exchange {
  if (isSuccess(status)) {
    const answer = call.read(json);
    if (answer) return { kind: "answered", answer };
    return { kind: "failed", detail: "a reply that is not in OpenAI's format" };
  }
  // Providers quote part of a key that they turn down, where no search would find it.
  const reason = status === 401 || status === 403 ? "" : reasonIn(json, call.endpoint.apiKey);
  const detail = `HTTP ${status}${reason && `: ${reason}`}`;
  if (status === 429) return { kind: "rate-limited", detail };
  return { kind: [400, 413, 422].includes(status) ? "rejected" : "failed", detail };
}

function reasonIn(json: unknown, apiKey: string | undefined): string {
  const error = isRecord(json) ? (json.error ?? json) : undefined;
  const message = isRecord(error) ? error.message : error;
  if (typeof message !== "string") return "";
  return excerpt(apiKey === undefined ? message : message.replaceAll(apiKey, "[key]"), 400);
}

/** Asks the upstream a question of the gateway's own, which any working one answers. */
export async function probe(
  kind: ModelCall["kind"],
  settings: GatewaySettings,
  signal?: AbortSignal,
): Promise<UpstreamFailure | undefined> {
  const call =
    kind === "embedding" && settings.promisesEmbeddings
      ? embeddingCall({ input: "OK" }, settings, "openai")
      : chatCall({ messages: [{ role: "user", content: "Say OK." }], max_tokens: 16 }, settings);
  const result = await exchange(call, Math.min(settings.timeoutMs, MAX_PROBE_MS), signal);
  if (result.kind === "answered") return undefined;
  const { base, model } = call.endpoint;
  return { ...result, detail: `${printable(base)} does not serve ${model} (${result.detail})` };
}
