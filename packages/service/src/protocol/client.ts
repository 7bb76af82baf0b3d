import { setTimeout as sleep } from "node:timers/promises";
import { InfrastructureError, InputError, sha256 } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { collectBytes, keeperOf } from "@tallyproof/ledger/internal";
import type { Signer } from "@tallyproof/validator";
import * as z from "zod";
import { type SubnetInfo, subnetInfoSchema } from "./answers.js";
import { KeeperRefusal } from "./refusal.js";
import { nonceSource, signedHeaders } from "./signed-requests.js";

const TIMEOUT_MS = 300_000;
// A source of 64 MiB, in base64.
const MAX_ANSWER_BYTES = 100_663_296;
const LONGEST_PAUSE_MS = 5000;

/** How a client meets a keeper that is down or busy. */
export interface ClientOptions {
  /** How long to keep trying one request. Default 120. */
  readonly patienceSeconds?: number;
  readonly signal?: AbortSignal;
}

/** A request that can safely reach the keeper twice. */
interface Asking {
  /** From `/v1`, with the query. */
  readonly path: string;
  /** With one, it is a POST. */
  readonly body?: Uint8Array | string;
  readonly signer?: Signer;
}

/** Talks to one keeper. */
export interface KeeperClient {
  info(): Promise<SubnetInfo>;
  bytes(asking: Asking): Promise<Buffer>;
  json<Value>(schema: z.ZodType<Value>, asking: Asking): Promise<Value>;
}

function parsed<Value>(schema: z.ZodType<Value>, body: Buffer): Value | undefined {
  try {
    return schema.parse(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}

function failureOf({ status, headers }: Response, body: Buffer, origin: string): Error {
  const schema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
  const said = parsed(schema, body)?.error;
  const retryAfter = Number(headers.get("retry-after")) || undefined;
  if (status >= 500) return new Error(said?.message.slice(0, 500) ?? `status ${status}`);
  if (said)
    return new KeeperRefusal(
      status,
      said.code.slice(0, 64),
      said.message.slice(0, 500),
      retryAfter,
    );
  return notAKeeper(origin, `status ${status}`);
}

function notAKeeper(origin: string, answer: string): InputError {
  const mend = "Pass the URL that tallyproof serve listens on";
  return new InputError("BAD_URL", `${origin} answered with ${answer}. ${mend}.`);
}

export function keeperClient(location: string, options: ClientOptions): KeeperClient {
  if (!/^https?:\/\//i.test(location) || !URL.canParse(location)) {
    throw new InputError("BAD_URL", "The keeper's URL is wrong. Pass one like https://HOST.");
  }
  const { origin, pathname } = new URL(location);
  const base = origin + pathname.replace(/\/$/, "");
  const { patienceSeconds = 120, signal } = options;
  const nextNonce = nonceSource();
  // Nonces go by the keeper's clock, so that ours need not be right.
  let known: { receiver: string; clockAhead: number } | undefined;

  async function askOnce({ path, body, signer }: Asking): Promise<Buffer> {
    const method = body === undefined ? "GET" : "POST";
    const bodyHash = sha256(body ?? "");
    if (signer && !known) learn(await askOnce({ path: "/v1/subnet" }));
    const nonce = nextNonce(Date.now() + (known?.clockAhead ?? 0));
    const parts = { method, path, bodyHash, nonce, receiver: known?.receiver ?? "" };
    const headers = signer && (await signedHeaders(signer, parts));
    const signals = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])];
    // A redirect would hand the signed request to another host.
    const init = {
      method,
      headers,
      body,
      redirect: "manual",
      signal: AbortSignal.any(signals),
    } as const;
    const response = await fetch(base + path, init);
    const chunks = (response.body ?? []) as AsyncIterable<Uint8Array>;
    const answer = Buffer.from(await collectBytes(chunks, "The keeper's answer", MAX_ANSWER_BYTES));
    if (response.ok) return answer;
    throw failureOf(response, answer, origin);
  }

  function shaped<Value>(schema: z.ZodType<Value>, answer: Buffer): Value {
    const value = parsed(schema, answer);
    if (value === undefined) throw notAKeeper(origin, "something that this release cannot read");
    return value;
  }

  function learn(answer: Buffer): SubnetInfo {
    const info = shaped(subnetInfoSchema(), answer);
    known = { receiver: keeperOf(info.policy), clockAhead: info.time - Date.now() };
    return info;
  }

  async function bytes(asking: Asking): Promise<Buffer> {
    const giveUpAt = Date.now() + 1000 * patienceSeconds;
    for (let pause = 100; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await askOnce(asking);
      } catch (error) {
        signal?.throwIfAborted();
        known = undefined;
        const asked = error instanceof KeeperRefusal ? error.retryAfter : undefined;
        const wait = asked === undefined ? pause : 1000 * asked;
        const isLate = Date.now() + wait > giveUpAt;
        if (error instanceof InputError && (asked === undefined || isLate)) throw error;
        if (isLate) {
          const why = messageOf(error instanceof Error ? (error.cause ?? error) : error);
          const message = `The keeper at ${origin} does not serve: ${why.replace(/\.$/, "")}.`;
          throw new InfrastructureError("KEEPER_UNREACHABLE", message, { cause: error });
        }
        await sleep(wait, undefined, { signal });
      }
    }
  }

  return {
    bytes,
    info: async () => learn(await bytes({ path: "/v1/subnet" })),
    json: async (schema, asking) => shaped(schema, await bytes(asking)),
  };
}
