import * as z from "zod";
import { RUN_SIZES, type RunSize } from "./dataset.js";
import { defineFormat, fields, type FileFormat, STOP } from "./format.js";
import { compiled } from "./internal/compiled.js";
import type { Json } from "./json.js";
import { type ModelUsage, modelUsageSchema } from "./model-usage.js";

/** One call of a tool. Its place in the list gives the order. */
export interface ToolCall {
  readonly name: string;
  readonly args?: Json;
}

/** What a harness said. All of it is the harness's own word. */
export interface HarnessResponse {
  /** The prose. */
  readonly text: string;
  /** The bare value, if the harness gave one. */
  readonly answer?: string;
  readonly abstain?: boolean;
  readonly confidence?: number;
  /** The calls that the harness says it made. */
  readonly reportedCalls?: readonly ToolCall[];
  readonly promptTokens?: number;
  readonly outputTokens?: number;
}

/** What happened in one case. It has either a `response` or a `failure`. */
export interface CaseRecord {
  readonly caseId: string;
  readonly response?: HarnessResponse;
  /** Why there is no response. Always the submission's fault: ours leaves no transcript. */
  readonly failure?: { readonly code: string; readonly message: string };
  /** The calls that the mock tool server received, in order of arrival. */
  readonly observedCalls: readonly ToolCall[];
  /** By the runner's clock. Published, never scored. */
  readonly latencyMs: number;
}

/** The record of one run. With its seed, it is all that a score depends on. */
export interface Transcript {
  readonly format: "tallyproof/transcript";
  readonly formatVersion: 1;
  readonly seed: string;
  readonly size: RunSize;
  readonly generatorVersion: number;
  /** `hashJson` of the dataset that was run. */
  readonly datasetHash: string;
  /** One for each case of the dataset, in any order. */
  readonly cases: readonly CaseRecord[];
  /** Present when the run went through the model gateway. */
  readonly modelUsage?: ModelUsage;
  /** How many model requests the gateway refused, by reason code, if it refused any. */
  readonly modelRefusals?: Readonly<Record<string, number>>;
}

function caseRecordSchema(): z.ZodType<CaseRecord> {
  const calls = z.array(z.object({ name: z.string(), args: fields.json().optional() }));
  return z
    .object({
      caseId: z.string(),
      response: z
        .object({
          text: z.string(),
          answer: z.string().optional(),
          abstain: z.boolean().optional(),
          confidence: z.number().optional(),
          reportedCalls: calls.optional(),
          promptTokens: z.number().optional(),
          outputTokens: z.number().optional(),
        })
        .optional(),
      failure: z.object({ code: z.string(), message: z.string() }).optional(),
      observedCalls: calls,
      latencyMs: z.number().min(0, STOP),
    })
    .refine(({ response, failure }) => (response === undefined) !== (failure === undefined), {
      error: 'expected either a "response" or a "failure"',
      ...STOP,
    });
}

/** Reads `transcript.json`. */
export const transcriptFormat: FileFormat<Transcript> = /* @__PURE__ */ defineFormat<Transcript>(
  "tallyproof/transcript",
  1,
  () =>
    compiled(
      z.object({
        format: z.literal("tallyproof/transcript"),
        formatVersion: z.literal(1),
        seed: z.string().min(1),
        size: z.enum(RUN_SIZES),
        generatorVersion: z.int().min(0),
        datasetHash: fields.hash(),
        cases: z.array(caseRecordSchema()),
        modelUsage: modelUsageSchema().optional(),
        modelRefusals: z.record(z.string(), z.int().min(0)).optional(),
      }),
    ),
);
