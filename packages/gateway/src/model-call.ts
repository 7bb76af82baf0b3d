import * as z from "zod";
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
  render(charge: Charge): { readonly contentType: string; readonly body: string };
}

/** A request as the gateway has rewritten it for the upstream. */
export interface ModelCall {
  readonly kind: "chat" | "embedding";
  readonly endpoint: Endpoint;
  readonly path: string;
  readonly body: string;
  readonly maxOutputTokens: number;
  /** Reads the upstream's JSON. `undefined` means that it is not an answer to this call. */
  read(reply: unknown): ModelAnswer | undefined;
}

/** Upstreams differ here, so a count that makes no sense is dropped rather than refused. */
export function reportedUsageSchema(): z.ZodType<ReportedUsage> {
  const count = z.int().min(0).optional().catch(undefined);
  const cost = z.number().min(0).optional().catch(undefined);
  return z.object({ prompt_tokens: count, completion_tokens: count, cost }).catch({});
}
