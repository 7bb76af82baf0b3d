import * as z from "zod";
import type { Dialect } from "./dialect.js";
import type { Endpoint } from "./options.js";

/** Tokens, and what they cost. */
export interface Charge {
  readonly promptTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
}

/** The upstream's own count. Any part may be absent. */
export interface ReportedUsage {
  readonly prompt_tokens?: number;
  readonly completion_tokens?: number;
  readonly cost?: number;
}

/** An upstream's reply, ready for the submission. */
export interface ModelAnswer {
  readonly usage: ReportedUsage;
  /** The size of what the model wrote, for when the upstream counts no tokens. */
  readonly outputBytes: number;
  readonly hasThought?: boolean;
  /** Of an embedding. */
  readonly dimensions?: number | undefined;
  /** It looks like the work of an upstream that is set up wrongly. A submission can fake that. */
  readonly isSuspect: boolean;
  render(charge: Charge): { readonly contentType: string; readonly body: string };
}

/** A request as the gateway has rewritten it for the upstream. */
export interface ModelCall {
  /** `tools` is a chat that offers some. */
  readonly kind: "chat" | "tools" | "embedding";
  readonly endpoint: Endpoint;
  readonly path: string;
  /** The size of the request. */
  readonly bytes: number;
  readonly maxOutputTokens: number;
  body(dialect: Dialect): string;
  /** The same call less what the submission is not to blame for, to try if this one is rejected. */
  readonly fallbacks: readonly ModelCall[];
  /** Reads the upstream's JSON. `undefined` means that it is not an answer to this call. */
  read(reply: unknown): ModelAnswer | undefined;
}

/** Upstreams differ here, so a count that makes no sense is dropped rather than refused. */
export function reportedUsageSchema(): z.ZodType<ReportedUsage> {
  const count = z.int().min(0).optional().catch(undefined);
  const cost = z.number().min(0).optional().catch(undefined);
  return z.object({ prompt_tokens: count, completion_tokens: count, cost }).catch({});
}
