import { median } from "@tallyproof/core";
import type { DataFolder } from "../data-folder.js";

/** Two pieces of work to time side by side. */
export interface Contest {
  run(): unknown;
  baseline(): unknown;
  /** For a baseline that takes seconds: each call does one of this many equal parts. Default 1. */
  readonly baselineParts?: number;
  /** Further figures to print beside the times, such as megabytes per second. */
  figures?(ms: number): Readonly<Record<string, number>>;
}

/** Each module in `cases/` exports a list of these as its default. */
export interface Benchmark {
  readonly name: string;
  /** Builds the inputs, untimed. Gives `undefined` when it needs reference data that is absent. */
  prepare(data: DataFolder): Contest | undefined;
}

/** Median times of one call. */
export interface Timing {
  readonly ms: number;
  readonly baselineMs: number;
}

// The grader is a lot of code, and a slow machine needs this long to compile it.
const WARM_UP_MS = 1500;
const ROUNDS = 25;
const ROUND_MS = 60;

/** Times of as many calls as fit in `budgetMs`, and at least one. */
function sample(work: () => unknown, budgetMs: number): number[] {
  const times: number[] = [];
  const end = performance.now() + budgetMs;
  do {
    const start = performance.now();
    work();
    times.push(performance.now() - start);
  } while (performance.now() < end);
  return times;
}

/** Times both sides in alternating rounds, so that a busy spell slows them alike. */
export function time(contest: Contest): Timing {
  const run = (): unknown => contest.run();
  const baseline = (): unknown => contest.baseline();
  sample(run, WARM_UP_MS);
  sample(baseline, WARM_UP_MS);
  const times: number[] = [];
  const baselineTimes: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(...sample(run, ROUND_MS));
    baselineTimes.push(...sample(baseline, ROUND_MS));
  }
  return { ms: median(times), baselineMs: median(baselineTimes) * (contest.baselineParts ?? 1) };
}
