import { isRecord } from "@tallyproof/core/internal";
import { excerpt, MIB, tryParseJson } from "./http/body.js";
import { below, isSuccess, send } from "./http/client.js";
import type { Dialect } from "./dialect.js";
import type { ModelAnswer, ModelCall } from "./model-call.js";

/** How one request to the upstream went wrong. It does not yet say whose fault that is. */
export interface UpstreamFailure {
  /** `unpaid`: the account has no credit. `unfit`: it answered, but not as was promised. */
  readonly kind:
    "rejected" | "rate-limited" | "unpaid" | "unfit" | "failed" | "timeout" | "aborted";
  /** How long the upstream asked to be left alone. */
  readonly retryAfterMs?: number | undefined;
  /** Holds no key. */
  readonly detail: string;
}

export type Exchange =
  { readonly kind: "answered"; readonly answer: ModelAnswer } | UpstreamFailure;

const MAX_REPLY_BYTES = 64 * MIB;
/** The longest `Retry-After` that is waited for. A case has 300 s. */
export const MAX_WAIT_MS = 120_000;
const KINDS: Readonly<Record<number, UpstreamFailure["kind"]>> = {
  400: "rejected",
  402: "unpaid",
  413: "rejected",
  422: "rejected",
  429: "rate-limited",
};

/** Sends one call upstream, once. */
export async function exchange(
  call: ModelCall,
  dialect: Dialect,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Exchange> {
  const { base, apiKey } = call.endpoint;
  const outcome = await send({
    url: below(base, call.path),
    body: call.body(dialect),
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
      return readReply(
        call,
        outcome.status,
        tryParseJson(outcome.body),
        outcome.headers["retry-after"],
      );
  }
}

function at(json: unknown, ...path: readonly (string | number)[]): unknown {
  return path.reduce(
    (value, key) => (isRecord(value) || Array.isArray(value) ? Reflect.get(value, key) : undefined),
    json,
  );
}

function readReply(call: ModelCall, given: number, json: unknown, retryAfter: unknown): Exchange {
  // A router that has already sent its 200 puts the provider's error, with its status, in the body.
  const error = at(json, "error") ?? at(json, "choices", 0, "error");
  const answer = isSuccess(given) && !error ? call.read(json) : undefined;
  if (answer) return { kind: "answered", answer };
  if (isSuccess(given) && !error)
    return { kind: "failed", detail: "a reply that is not in OpenAI's format" };

  const status = (isSuccess(given) && Number(at(error, "code"))) || given;
  // Providers quote part of a key that they turn down, where no search would find it.
  const reason =
    status === 401 || status === 403 ? "" : reasonIn(error ?? json, call.endpoint.apiKey);
  const wait =
    retryAfter ??
    at(error, "metadata", "headers", "Retry-After") ??
    at(error, "metadata", "retry_after_seconds");
  return {
    kind: KINDS[status] ?? "failed",
    detail: `HTTP ${status}${reason && `: ${reason}`}`,
    retryAfterMs: millisecondsOf(wait),
  };
}

/** `Retry-After` is a number of seconds, or a date. */
function millisecondsOf(wait: unknown): number | undefined {
  if (typeof wait !== "string" && typeof wait !== "number") return undefined;
  const ms = Number.isNaN(Number(wait))
    ? Date.parse(String(wait)) - Date.now()
    : Number(wait) * 1000;
  return ms > 0 ? ms : undefined;
}

function reasonIn(error: unknown, apiKey: string | undefined): string {
  const message = isRecord(error) ? error.message : error;
  if (typeof message !== "string") return "";
  return excerpt(apiKey === undefined ? message : message.replaceAll(apiKey, "[key]"), 400);
}
