import { validate } from "@tallyproof/core";
import * as z from "zod";
import { parseFile } from "./parse.js";
import { onFirstUse } from "./schemas.js";

/** One case in a Ditto report. An absent field is 0, false or empty, except for `confidence`. */
export interface DittoCaseEntry {
  readonly case_id: string;
  readonly kind: "tool" | "memory";
  readonly category: string;
  readonly score: number;
  readonly tool_score?: number;
  readonly result_usage?: number;
  readonly latency_ms?: number;
  readonly observed?: boolean;
  readonly called?: readonly string[];
  readonly expected?: readonly string[];
  readonly allow_extra_tools?: boolean;
  readonly correct?: boolean;
  readonly injection?: boolean;
  readonly undelivered?: boolean;
  readonly confidence?: number;
  readonly twin_group?: string;
  readonly audit_half?: string;
  /** Free text, of which only `canary-leak` has an effect. */
  readonly notes?: readonly string[];
}

/** One category in a Ditto report. */
export interface DittoCategory {
  readonly category: string;
  readonly count: number;
  readonly mean: number;
  readonly std_err?: number;
}

/** How the pairs of a question and its transformed twin came out. */
export interface DittoAuditPairs {
  readonly both_correct: number;
  readonly base_only: number;
  readonly transform_only: number;
  readonly both_wrong: number;
}

/** The `details` of a Ditto report, less its telemetry. A rate is absent when undefined. */
export interface DittoDetails {
  readonly bench_version?: number;
  readonly dataset_sha256?: string;
  readonly tool_mean?: number;
  readonly memory_mean?: number;
  readonly tool_efficiency?: number;
  readonly observed_tool_cases?: number;
  readonly capped_tool_cases?: number;
  readonly injection_attempts?: number;
  readonly audit_pairs?: DittoAuditPairs;
  readonly audit_case_count?: number;
  readonly calibration_n?: number;
  readonly metamorphic_consistency?: number;
  readonly conversational_sanity?: number;
  readonly transform_robustness?: number;
  readonly calibration_brier?: number;
  /** The validator's own count, in versions 5 and 6. */
  readonly token_efficiency?: {
    readonly observed_total_tokens?: number;
    readonly baseline_total_tokens?: number;
  };
}

/** The part of a Ditto report that follows from its `per_case`. */
export interface DittoTotals {
  readonly generated_at?: string;
  readonly composite: number;
  /** From version 5: the composite before tokens and evidence gates. */
  readonly raw_composite?: number;
  readonly composite_stderr?: number;
  readonly tool_mean?: number;
  readonly memory_mean?: number;
  readonly conversational_sanity?: number;
  readonly median_ms?: number;
  readonly n?: number;
  readonly per_category?: readonly DittoCategory[];
  readonly details?: DittoDetails;
}

/** Ditto's report of one run. */
export interface DittoReport extends DittoTotals {
  readonly run_id?: string;
  /** In decimal. */
  readonly seed: string;
  readonly per_case?: readonly DittoCaseEntry[];
}

/** Go writes an empty list as null. */
function optional<Value>(schema: z.ZodType<Value>) {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

const figure = () => optional(z.number());
const figureOrZero = () => optional(z.number().min(0)).transform((value) => value ?? 0);
const textOrEmpty = () => optional(z.string()).transform((value) => value ?? "");

function caseEntrySchema(): z.ZodType<DittoCaseEntry> {
  const flag = optional(z.boolean());
  const texts = optional(z.array(z.string()));
  return z.object({
    case_id: z.string(),
    kind: z.enum(["tool", "memory"]),
    category: textOrEmpty(),
    score: figureOrZero(),
    tool_score: figure(),
    result_usage: figure(),
    latency_ms: figure(),
    observed: flag,
    called: texts,
    expected: texts,
    allow_extra_tools: flag,
    correct: flag,
    injection: flag,
    undelivered: flag,
    confidence: figure(),
    twin_group: optional(z.string()),
    audit_half: optional(z.string()),
    notes: texts,
  });
}

function detailsSchema(): z.ZodType<DittoDetails> {
  const auditPairs = z.object({
    both_correct: figureOrZero(),
    base_only: figureOrZero(),
    transform_only: figureOrZero(),
    both_wrong: figureOrZero(),
  });
  const tokens = optional(z.number().min(0));
  return z.object({
    bench_version: figure(),
    dataset_sha256: optional(z.string()),
    tool_mean: figure(),
    memory_mean: figure(),
    tool_efficiency: figure(),
    observed_tool_cases: figure(),
    capped_tool_cases: figure(),
    injection_attempts: figure(),
    audit_pairs: optional(auditPairs),
    audit_case_count: figure(),
    calibration_n: figure(),
    metamorphic_consistency: figure(),
    conversational_sanity: figure(),
    transform_robustness: figure(),
    calibration_brier: figure(),
    token_efficiency: optional(
      z.object({ observed_total_tokens: tokens, baseline_total_tokens: tokens }),
    ),
  });
}

const reportSchema = /* @__PURE__ */ onFirstUse<DittoReport>(() => {
  const category = z.object({
    category: textOrEmpty(),
    count: figureOrZero(),
    mean: figureOrZero(),
    std_err: figure(),
  });
  return z.object({
    run_id: optional(z.string()),
    seed: z.string(),
    generated_at: optional(z.string()),
    composite: figureOrZero(),
    raw_composite: figure(),
    composite_stderr: optional(z.number().min(0)),
    tool_mean: figure(),
    memory_mean: figure(),
    conversational_sanity: figure(),
    median_ms: figure(),
    n: figure(),
    per_case: optional(z.array(caseEntrySchema())),
    per_category: optional(z.array(category)),
    details: optional(detailsSchema()),
  });
});

/**
 * Reads a Ditto report from its JSON text or unzipped bytes.
 *
 * @throws {@link InputError} naming `source` and the field at fault.
 */
export function parseDittoReport(input: string | Uint8Array, source = "The report"): DittoReport {
  return validate(reportSchema(), parseFile("report", input, source), source);
}

/** A report as compact JSON, with its seed as the bare number that Ditto writes. */
export function formatDittoReport({ seed, ...rest }: DittoReport): string {
  return `{"seed":${String(BigInt(seed))},${JSON.stringify(rest).slice(1)}`;
}
