import { type CaseRecord, median, type ModelUsage, type Transcript } from "@tallyproof/core";
import { clamp } from "@tallyproof/core/internal";

/** Figures that are published and never scored. */
export interface Telemetry {
  /** Cases that the harness lost to a crash, a time-out or garbage. */
  readonly failedCases: number;
  /** Calls that the mock tool server received. */
  readonly observedCalls: number;
  readonly medianLatencyMs: number;
  /** The latency that 95% of the cases did not exceed. */
  readonly p95LatencyMs: number;
  /** The harness's own word, like `outputTokens`. */
  readonly promptTokens: number;
  readonly outputTokens: number;
  /** The gateway's count, when the run went through it. */
  readonly modelUsage?: ModelUsage;
}

// Whole numbers this small add up exactly, so no claim can overflow a sum and spoil the report.
const MAX_COUNT = 0xffffffff;

/** Sums up a transcript's times and counts. */
export function telemetryOf({ cases, modelUsage }: Transcript): Telemetry {
  const total = (countOf: (record: CaseRecord) => number | undefined): number =>
    cases.reduce((sum, record) => sum + clamp(Math.round(countOf(record) ?? 0), 0, MAX_COUNT), 0);
  const latencies = cases
    .map(({ latencyMs }) => Math.min(latencyMs, MAX_COUNT))
    // A transcript made by hand may give no times.
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const telemetry = {
    failedCases: total(({ response }) => (response ? 0 : 1)),
    observedCalls: total(({ observedCalls }) => observedCalls.length),
    medianLatencyMs: median(latencies),
    p95LatencyMs: latencies[Math.ceil((latencies.length * 95) / 100) - 1] ?? 0,
    promptTokens: total(({ response }) => response?.promptTokens),
    outputTokens: total(({ response }) => response?.outputTokens),
  };
  if (!modelUsage) return telemetry;
  // Field by field, so that the report's bytes do not depend on how the transcript was laid out.
  const { model, requests, promptTokens, outputTokens, costUsd } = modelUsage;
  return { ...telemetry, modelUsage: { model, requests, promptTokens, outputTokens, costUsd } };
}
