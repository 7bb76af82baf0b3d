import { fields } from "@tallyproof/core";
import { compiled } from "@tallyproof/core/internal";
import * as z from "zod";
import type {
  DittoArtifact,
  DittoCall,
  DittoMemoryCase,
  DittoResponse,
  DittoToolCase,
  DittoTranscript,
} from "./types.js";

/** Builds and compiles a schema on first use. Where code cannot be generated, zod interprets it. */
export function onFirstUse<Value>(build: () => z.ZodType<Value>): () => z.ZodType<Value> {
  let built: z.ZodType<Value> | undefined;
  return () => (built ??= compiled(build()));
}

const text = () => z.string().nullish();
const texts = () => z.array(z.string()).nullish();
const flag = () => z.boolean().nullish();
const whole = () => z.int().nullish();

function toolCaseSchema(): z.ZodType<DittoToolCase> {
  const expectedTool = z.object({
    name: z.string(),
    required_args: z.record(z.string(), z.string()).nullish(),
    forbidden_args: texts(),
  });
  return z.object({
    id: z.string(),
    category: text(),
    prompt: text(),
    expected_tools: z.array(expectedTool).nullish(),
    max_tool_calls: whole(),
    allow_extra_tools: flag(),
    unordered: flag(),
    fuzzy_trajectory: flag(),
  });
}

/** The schema of a {@link DittoMemoryCase}. */
export function memoryCaseSchema(): z.ZodType<DittoMemoryCase> {
  return z.object({
    id: z.string(),
    bench_version: whole(),
    question_id: text(),
    question_type: text(),
    question: text(),
    expected_answer: text(),
    answer_kind: text(),
    answer_items: texts(),
    answer_item_kinds: texts(),
    answer_item_accept_any: z.array(z.array(z.string()).nullable()).nullish(),
    accept_any: texts(),
    distractor_answers: texts(),
    forbidden_answer: text(),
    dump_guard: texts(),
    bait_tool: text(),
    twin_group: text(),
    run_after_wave: whole(),
    user_id: text(),
  });
}

function callSchema(): z.ZodType<DittoCall> {
  return z.object({ name: text(), args: fields.json().optional() });
}

/** The schema of a {@link DittoResponse}. */
export function responseSchema(): z.ZodType<DittoResponse> {
  return z.object({
    final_text: text(),
    answer: text(),
    abstain: flag(),
    confidence: z.number().nullish(),
    tool_calls: z.array(callSchema()).nullish(),
    // Not z.int(): a harness may claim any 64-bit count, and that must not void its transcript.
    latency_ms: z.number().nullish(),
    prompt_tokens: z.number().nullish(),
    output_tokens: z.number().nullish(),
  });
}

/** The schema of a {@link DittoArtifact}, once its seed is a string. */
export const artifactSchema = /* @__PURE__ */ onFirstUse<DittoArtifact>(() =>
  z.object({
    seed: z.string(),
    bench_version: z.int(),
    tool_cases: z.array(toolCaseSchema()).nullish(),
    memory_cases: z.array(memoryCaseSchema()).nullish(),
    tool_fixtures: z.array(z.object({ case_id: z.string(), needle: text() })).nullish(),
  }),
);

/** The schema of a {@link DittoTranscript}, once its seed is a string. */
export const transcriptSchema = /* @__PURE__ */ onFirstUse<DittoTranscript>(() => {
  const provenance = z.object({
    complete: flag(),
    matched: whole(),
    unmatched: whole(),
    model_selected_not_executed: whole(),
  });
  const record = z.object({
    case_id: z.string(),
    response: responseSchema().nullish(),
    observed: z.array(callSchema()).nullish(),
    execution: z
      .object({ terminal_outcome: text(), tool_provenance: provenance.nullish() })
      .nullish(),
  });
  return z.object({
    run_id: text(),
    seed: z.string(),
    bench_version: whole(),
    dataset_sha256: text(),
    cases: z.array(record),
  });
});
