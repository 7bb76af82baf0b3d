import { setTimeout as sleep } from "node:timers/promises";
import { type HarnessResponse, InfrastructureError, InputError } from "@tallyproof/core";
import {
  below,
  excerpt,
  type HttpOutcome,
  type HttpRequest,
  isSuccess,
  KIB,
  MIB,
  send,
} from "@tallyproof/gateway/http";
import type { Failure } from "./failure.js";
import { checkSeedReply, readRunReply } from "./protocol.js";

/** A harness's address, and the signal that ends the run. */
export interface Connection {
  readonly url: URL;
  readonly signal?: AbortSignal;
}

export type RunOutcome = { readonly response: HarnessResponse } | { readonly failure: Failure };

type Outcome = Exclude<HttpOutcome, { kind: "aborted" }>;
type Request = Omit<HttpRequest, "url" | "signal">;

export const HEALTH_PROBE_MS = 10_000;
const RETRY_PAUSES_MS = [250, 750];
const OUR_SHORTAGES = ["EMFILE", "ENFILE", "ENOBUFS", "ENOMEM"];

/** `GET /health`, once. */
export async function getHealth(to: Connection, timeoutMs: number): Promise<Failure | undefined> {
  const request = { timeoutMs, maxBytes: 64 * KIB };
  const outcome = await call(to, "health", request);
  return "status" in outcome && isSuccess(outcome.status)
    ? undefined
    : failureOf(outcome, "/health", request);
}

/** `POST /seed`. It is never retried. */
export async function postSeed(
  to: Connection,
  body: string,
  timeoutMs: number,
): Promise<Failure | undefined> {
  const request = { body, timeoutMs, maxBytes: MIB };
  const outcome = await call(to, "seed", request);
  if (!isAccepted(outcome)) return failureOf(outcome, "/seed", request);
  try {
    checkSeedReply(outcome.body);
    return undefined;
  } catch (error) {
    return malformed(error);
  }
}

/** `POST /run`, with up to three tries inside one deadline. */
export async function postRun(
  to: Connection,
  body: string,
  timeoutMs: number,
): Promise<RunOutcome> {
  const request = { body, timeoutMs, maxBytes: 4 * MIB };
  const deadline = performance.now() + timeoutMs;
  let outcome = await call(to, "run", request);
  for (const pauseMs of RETRY_PAUSES_MS) {
    const leftMs = deadline - performance.now() - pauseMs;
    if (!mayPass(outcome) || leftMs <= 0) break;
    await sleep(pauseMs);
    outcome = await call(to, "run", { ...request, timeoutMs: leftMs });
  }

  if (!isAccepted(outcome)) return { failure: failureOf(outcome, "/run", request) };
  try {
    return { response: readRunReply(outcome.body) };
  } catch (error) {
    return { failure: malformed(error) };
  }
}

async function call({ url, signal }: Connection, path: string, request: Request): Promise<Outcome> {
  const outcome = await send({ ...request, url: below(url, path), signal });
  if (outcome.kind === "aborted") throw signal?.reason;
  if (outcome.kind === "unreachable" && OUR_SHORTAGES.includes(outcome.code)) {
    const message = `This machine cannot open a connection (${outcome.code}). Run less at once.`;
    throw new InfrastructureError("OUT_OF_RESOURCES", message);
  }
  return outcome;
}

function isAccepted(outcome: Outcome): outcome is Extract<Outcome, { kind: "reply" }> {
  return outcome.kind === "reply" && isSuccess(outcome.status);
}

function mayPass(outcome: Outcome): boolean {
  if ("status" in outcome) return outcome.status === 429 || outcome.status >= 500;
  return outcome.kind === "unreachable";
}

// Transcripts are published, so these messages name no address.
function failureOf(outcome: Outcome, path: string, { timeoutMs, maxBytes }: Request): Failure {
  if (outcome.kind === "timeout") {
    return { code: "timeout", message: `${path} gave no answer within ${timeoutMs / 1000} s.` };
  }
  if (outcome.kind === "unreachable") {
    return { code: "unreachable", message: `The connection for ${path} failed (${outcome.code}).` };
  }
  if (isSuccess(outcome.status)) {
    const message = `The reply to ${path} is over ${maxBytes / MIB} MiB.`;
    return { code: "response-too-large", message };
  }
  const said = outcome.kind === "reply" ? excerpt(outcome.body.toString("utf8", 0, KIB)) : "";
  const message = `${path} answered HTTP ${outcome.status}${said ? `: ${said}` : "."}`;
  return { code: "http-error", message };
}

function malformed(error: unknown): Failure {
  if (error instanceof InputError) return { code: "malformed-response", message: error.message };
  throw error;
}
