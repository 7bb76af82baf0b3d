// The messages of Ditto's harness protocol, to and from our own types.
import {
  type Dataset,
  fields,
  type HarnessResponse,
  InputError,
  type Json,
  type SeedBatch,
  type ToolCall,
  validate,
} from "@tallyproof/core";
import { once } from "@tallyproof/core/internal";
import { hasMoreValues, tryParseJson } from "@tallyproof/gateway/http";
import * as z from "zod";
import type { Aliases } from "./aliases.js";
import type { Question } from "./plan.js";

/** Ditto's starter harness fails every case unless this is from 8 to 12. */
const BENCH_VERSION = 9;
const MAX_VALUES = 50_000;

/** The body of `POST /seed`. */
export function seedRequest(batch: SeedBatch, aliases: Aliases): string {
  return JSON.stringify({
    user_id: aliases.of(batch.userId),
    pairs: batch.pairs.map((pair) => ({
      pair_id: aliases.of(pair.id),
      session_id: aliases.of(pair.sessionId),
      timestamp: pair.timestamp,
      prompt: aliases.hide(pair.prompt),
      response: aliases.hide(pair.response),
    })),
    subjects: batch.subjects.map((subject) => ({
      id: aliases.of(subject.id),
      subject_text: aliases.hide(subject.title),
      description_text: aliases.hide(subject.description),
    })),
    links: batch.links.map((link) => ({
      subject_id: aliases.of(link.subjectId),
      pair_id: aliases.of(link.pairId),
    })),
  });
}

/** The body of `POST /run`, for a question that is already aliased. Every case has these fields. */
export function runRequest(
  { systemPrompt, tools }: Dataset,
  { caseId, userId, text, askedAt }: Omit<Question, "needsMemory">,
  toolEndpoint?: string,
): string {
  return JSON.stringify({
    case_id: caseId,
    system_prompt:
      askedAt === undefined ? systemPrompt : `${systemPrompt} The time now is ${askedAt}.`,
    user_input: text,
    tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    tool_endpoint: toolEndpoint,
    user_id: userId,
    bench_version: BENCH_VERSION,
  });
}

// Null counts as absent, as it does in the Go that harnesses were written against.
const schemas = /* @__PURE__ */ once(() => {
  const count = z.int().nullish();
  const call = { name: z.string().nullish(), args: fields.json().optional(), hop: count };
  return {
    seedReply: z.object({ pairs: count, subjects: count, links: count }),
    toolRequest: z.object({ case_id: z.string().nullish(), ...call }),
    runReply: z.object({
      final_text: z.string().nullish(),
      answer: z.string().nullish(),
      abstain: z.boolean().nullish(),
      confidence: z.number().nullish(),
      tool_calls: z.array(z.object(call)).nullish(),
      prompt_tokens: count,
      output_tokens: count,
      latency_ms: count,
    }),
  };
});

/** @throws {@link InputError} unless `body` is a reply to `/seed`. */
export function checkSeedReply(body: Buffer): void {
  read(schemas().seedReply, body, "The reply to /seed");
}

/** @throws {@link InputError} unless `body` is a reply to `/run`. */
export function readRunReply(body: Buffer): HarnessResponse {
  const reply = read(schemas().runReply, body, "The reply to /run");
  return {
    text: reply.final_text ?? "",
    answer: reply.answer ?? undefined,
    abstain: reply.abstain ?? undefined,
    confidence: reply.confidence ?? undefined,
    reportedCalls: reply.tool_calls?.map(toolCall),
    promptTokens: reply.prompt_tokens ?? undefined,
    outputTokens: reply.output_tokens ?? undefined,
  };
}

/** @throws {@link InputError} unless `body` is a call to the tool endpoint. */
export function readToolRequest(body: Buffer): { caseAlias: string; call: ToolCall } {
  const request = read(schemas().toolRequest, body, "The tool call");
  return { caseAlias: request.case_id ?? "", call: toolCall(request) };
}

function toolCall({ name, args }: { name?: string | null; args?: Json }): ToolCall {
  return { name: name ?? "", args };
}

function read<Value>(schema: z.ZodType<Value>, body: Buffer, source: string): Value {
  const json = tryParseJson(body);
  if (json === undefined) throw new InputError("INVALID_JSON", `${source} is not valid JSON.`);
  if (hasMoreValues(json, MAX_VALUES)) {
    throw new InputError("TOO_LARGE", `${source} has over ${MAX_VALUES} JSON values.`);
  }
  return validate(schema, json, source);
}

/**
 * What a harness sent, as it is kept: with the dataset's own ids, and as every JSON reader will
 * read it back. So `undefined` fields go, -0 becomes 0, and half a surrogate pair becomes U+FFFD.
 */
export function asRecorded<Value>(value: Value, aliases: Aliases): Value {
  // JSON.stringify escapes a surrogate only when it is alone.
  const text = JSON.stringify(value).replace(/\\\\|\\ud[89a-f]../g, (escape) =>
    escape === "\\\\" ? escape : "\uFFFD",
  );
  return JSON.parse(aliases.reveal(text)) as Value;
}
