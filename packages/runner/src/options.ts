import type { Dataset } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { GatewayOptions } from "@tallyproof/gateway";

/** Something in a run that whoever watches it would want to know. */
export interface RunEvent {
  /**
   * `waiting`: the harness is slow to get healthy. `down`: it never did, or it crashed or froze.
   * `seed-failed`: it did not take a `/seed`. `retry`: our side failed, and the run starts again.
   */
  readonly type: "waiting" | "down" | "seed-failed" | "retry";
  readonly message: string;
  /** The end of a sandboxed harness's output. It is a stranger's text. */
  readonly logs?: string;
}

/** What `runHarness` and `runSubmission` both take. */
export interface HarnessRunOptions {
  readonly dataset: Dataset;
  /** Serves the frozen model for the length of the run, and counts its use into the transcript. */
  readonly gateway?: GatewayOptions;
  /** Cases at once, from 1 to 64. Default 4. */
  readonly concurrency?: number;
  /** For one case, retries included. Default 5 minutes. */
  readonly caseTimeoutMs?: number;
  /** For one `/seed`. Default 15 minutes. */
  readonly seedTimeoutMs?: number;
  /** For the harness to get healthy. Default 3 minutes. */
  readonly healthTimeoutMs?: number;
  /** Cases that have not begun by this time fail. Default: no limit. */
  readonly runTimeoutMs?: number;
  /** How often a harness that went down is brought back and seeded again. Default 6. */
  readonly maxRestarts?: number;
  /** How often the run is tried, in all, when our side fails. Default 3. */
  readonly attempts?: number;
  /** Ends the run, which then throws the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (casesDone: number, cases: number) => void;
  readonly onEvent?: (event: RunEvent) => void;
}

type Given = "dataset" | "gateway" | "signal";

/** Checked options, with the defaults filled in. */
export interface RunSettings
  extends Pick<HarnessRunOptions, Given>, Required<Omit<HarnessRunOptions, Given>> {}

const MINUTE = 60_000;
/** Timers overflow at 24.8 days. */
export const DURATION = { min: 1, max: 2_000_000_000 };

export function runSettings(options: HarnessRunOptions): RunSettings {
  const {
    concurrency = 4,
    caseTimeoutMs = 5 * MINUTE,
    seedTimeoutMs = 15 * MINUTE,
    healthTimeoutMs = 3 * MINUTE,
    runTimeoutMs = DURATION.max,
    maxRestarts = 6,
    attempts = 3,
  } = options;
  return {
    dataset: options.dataset,
    gateway: options.gateway,
    signal: options.signal,
    concurrency: checkNumber("concurrency", concurrency, { min: 1, max: 64, integer: true }),
    caseTimeoutMs: checkNumber("caseTimeoutMs", caseTimeoutMs, DURATION),
    seedTimeoutMs: checkNumber("seedTimeoutMs", seedTimeoutMs, DURATION),
    healthTimeoutMs: checkNumber("healthTimeoutMs", healthTimeoutMs, DURATION),
    runTimeoutMs: checkNumber("runTimeoutMs", runTimeoutMs, DURATION),
    maxRestarts: checkNumber("maxRestarts", maxRestarts, { min: 0, integer: true }),
    attempts: checkNumber("attempts", attempts, { min: 1, integer: true }),
    onProgress: options.onProgress ?? (() => undefined),
    onEvent: options.onEvent ?? (() => undefined),
  };
}
