import { defineFormat, fields, type FileFormat, RUN_SIZES, type RunSize } from "@tallyproof/core";
import { modelUsageSchema } from "@tallyproof/core/internal";
import type { MemoryVerdict, ToolVerdict } from "@tallyproof/grader";
import * as z from "zod";
import type { Aggregate, Weights } from "./aggregate.js";
import type { Telemetry } from "./telemetry.js";

/** A tool case's verdict in a report. */
export interface ToolCaseResult extends ToolVerdict {
  readonly caseId: string;
  readonly type: "tool";
  readonly family: string;
}

/** A memory case's verdict in a report. */
export interface MemoryCaseResult extends MemoryVerdict {
  readonly caseId: string;
  readonly type: "memory";
  readonly family: string;
}

export type CaseResult = ToolCaseResult | MemoryCaseResult;

/** How a run did on one family of cases. */
export interface FamilyResult {
  readonly type: "tool" | "memory";
  readonly family: string;
  readonly cases: number;
  readonly mean: number;
  readonly standardError: number;
}

/** A score, the rules that gave it, and every reason. The same inputs always give the same bytes. */
export interface Report extends Aggregate {
  readonly format: "tallyproof/report";
  readonly formatVersion: 1;
  readonly seed: string;
  readonly size: RunSize;
  readonly generatorVersion: number;
  readonly datasetHash: string;
  readonly ruleset: { readonly id: string; readonly hash: string };
  /** The SHA-256 of each plug-in file that was loaded, sorted. */
  readonly pluginHashes: readonly string[];
  readonly weights: Weights;
  readonly telemetry: Telemetry;
  /** Tool families, then memory families, each by name. */
  readonly families: readonly FamilyResult[];
  /** In the order of `families`, and then by id. */
  readonly cases: readonly CaseResult[];
}

function caseResultSchema(): z.ZodType<CaseResult> {
  const text = z.string();
  const score = fields.share();
  const span = z.object({ field: z.enum(["text", "answer"]), start: z.int(), end: z.int() });
  const finding = { reason: text, explanation: text, span: span.optional() };
  const step = z.object({
    rule: text,
    score,
    ...finding,
    parts: z.record(text, z.number()).optional(),
    faults: z.array(z.object(finding)).optional(),
  });
  const verdict = { caseId: text, family: text, score, rule: text, ...finding };
  return z.discriminatedUnion("type", [
    z.object({ type: z.literal("tool"), ...verdict, accuracy: score, steps: z.array(step) }),
    z.object({
      type: z.literal("memory"),
      ...verdict,
      correct: z.boolean(),
      baitEchoed: z.boolean(),
    }),
  ]);
}

function telemetrySchema(): z.ZodType<Telemetry> {
  const amount = z.number().min(0);
  return z.object({
    failedCases: amount,
    observedCalls: amount,
    medianLatencyMs: amount,
    p95LatencyMs: amount,
    promptTokens: amount,
    outputTokens: amount,
    modelUsage: modelUsageSchema().optional(),
  });
}

function reportSchema(): z.ZodType<Report> {
  const text = z.string();
  const share = fields.share();
  const gate = z.object({
    name: text,
    rule: text,
    factor: share,
    reason: text,
    explanation: text,
    caseIds: z.array(text).optional(),
    standardError: share.optional(),
  });
  const family = z.object({
    type: z.enum(["tool", "memory"]),
    family: text,
    cases: z.int().min(1),
    mean: share,
    standardError: share,
  });
  return z.object({
    format: z.literal("tallyproof/report"),
    formatVersion: z.literal(1),
    composite: share,
    standardError: share,
    toolMean: share,
    memoryMean: share,
    meanBeforeGates: share,
    gates: z.array(gate),
    seed: text.min(1),
    size: z.enum(RUN_SIZES),
    generatorVersion: z.int().min(0),
    datasetHash: fields.hash(),
    ruleset: z.object({ id: text, hash: fields.hash() }),
    pluginHashes: z.array(fields.hash()),
    weights: z.object({ tool: share, memory: share }),
    telemetry: telemetrySchema(),
    families: z.array(family),
    cases: z.array(caseResultSchema()),
  });
}

/** Reads `report.json`. */
export const reportFormat: FileFormat<Report> = /* @__PURE__ */ defineFormat<Report>(
  "tallyproof/report",
  1,
  reportSchema,
);
