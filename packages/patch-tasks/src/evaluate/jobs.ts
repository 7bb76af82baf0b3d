import { setTimeout as sleep } from "node:timers/promises";
import { type Fault, round6, sum } from "@tallyproof/core";
import { checkNumber, eachInParallel } from "@tallyproof/core/internal";
import type { ProblemResult } from "../problem-result.js";
import type { ProblemJournal } from "./journal.js";
import { DEFAULT_CONCURRENCY, type PoolOptions } from "./pool.js";

/** How a list of problems is worked through. */
export interface JobOptions extends PoolOptions {
  /** How often a problem is tried while the fault is ours. Default 3. */
  readonly maxAttempts?: number;
  /** The pause before a second attempt. It grows with each. Default 1 s. */
  readonly retryDelayMs?: number;
  readonly journal?: ProblemJournal;
  readonly signal?: AbortSignal;
  /** Called as each problem finishes or is found in the journal. */
  readonly onProgress?: (progress: JobProgress) => void;
  /** Called with each problem whose fault is ours and has outlasted its retries. */
  readonly onFault?: (result: ProblemResult) => void;
}

/** How far a list of problems has come. */
export interface JobProgress {
  readonly result: ProblemResult;
  readonly done: number;
  readonly total: number;
  /** Whether the result came from the journal. */
  readonly resumed: boolean;
  /** Under `runStages`, the stage's name. */
  readonly stage?: string;
}

export interface Job {
  /** The result's key in the journal. */
  readonly key: string;
  run(): Promise<ProblemResult>;
}

export interface FinishedJobs<Kind extends Job> {
  /** In the order of the jobs. */
  readonly finished: readonly { readonly job: Kind; readonly result: ProblemResult }[];
  /** Our fault that outlasted its retries and ended the work. */
  readonly fault?: Fault;
}

/** Runs what the journal lacks, until all is done, `isSettled` says so, or our fault persists. */
export async function runJobs<Kind extends Job>(
  jobs: readonly Kind[],
  options: JobOptions,
  isSettled: (finished: FinishedJobs<Kind>["finished"]) => boolean = () => false,
): Promise<FinishedJobs<Kind>> {
  const { concurrency = DEFAULT_CONCURRENCY, journal, onProgress } = options;
  const results = new Map<Kind, ProblemResult>();
  const finished = (): FinishedJobs<Kind>["finished"] =>
    jobs.flatMap((job) => {
      const result = results.get(job);
      return result ? [{ job, result }] : [];
    });
  function record(job: Kind, result: ProblemResult, resumed: boolean): void {
    results.set(job, result);
    onProgress?.({ result, done: results.size, total: jobs.length, resumed });
  }

  for (const job of jobs) {
    const saved = await journal?.read(job.key);
    if (saved) record(job, saved, true);
  }
  let fault: Fault | undefined;
  async function work(job: Kind): Promise<void> {
    const result = await withRetries(job, options);
    if (result.fault?.owner === "infrastructure") {
      fault ??= result.fault;
      options.onFault?.(result);
      return;
    }
    await journal?.write(job.key, result);
    record(job, result, false);
  }
  const open = jobs.filter((job) => !results.has(job));
  await eachInParallel(open, concurrency, work, () => fault !== undefined || isSettled(finished()));
  // A problem that could no longer matter does not take the result away.
  return { finished: finished(), fault: fault && !isSettled(finished()) ? fault : undefined };
}

async function withRetries(job: Job, options: JobOptions): Promise<ProblemResult> {
  const { maxAttempts = 3, retryDelayMs = 1000, signal } = options;
  checkNumber("maxAttempts", maxAttempts, { min: 1, integer: true });
  checkNumber("retryDelayMs", retryDelayMs, { min: 0 });
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const result = await job.run();
    if (result.fault?.owner !== "infrastructure" || attempt === maxAttempts) return result;
    // An abort ends the pause, and is thrown at the top of the loop.
    await sleep(retryDelayMs * attempt, undefined, { signal }).catch(() => undefined);
  }
}

/** What an agent spent. Attempts that we spoiled are not charged to it. */
export interface Spending {
  readonly costUsd: number;
  readonly runTimeMs: number;
}

export function spendingOf(results: readonly ProblemResult[]): Spending {
  return {
    costUsd: round6(sum(results.map(({ usage }) => usage?.costUsd ?? 0))),
    runTimeMs: sum(results.map(({ runTimeMs }) => runTimeMs)),
  };
}
