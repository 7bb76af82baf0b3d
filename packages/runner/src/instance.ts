import { setTimeout as sleep } from "node:timers/promises";
import { type Connection, getHealth, HEALTH_PROBE_MS } from "./client.js";
import type { Failure } from "./failure.js";

/** A harness between its start and its end. */
export interface Instance extends Connection {
  /** The tool server's URL as the harness sees it. */
  readonly toolServerUrl: string;
  /** Why its process has ended, where that can be known. Throws if its sandbox broke. */
  fault(): Promise<Failure | undefined>;
  logs(): string | undefined;
  stop(): Promise<void>;
}

/** Whatever runs a harness: a sandbox, or somebody else. */
export interface Host {
  /** Whether a harness that it starts again is sure to remember nothing. */
  readonly wipes: boolean;
  /** How long a harness that went down gets to be healthy again. */
  readonly recoveryTimeoutMs: number;
  start(toolServerUrl: string): Promise<Instance>;
}

const FIRST_POLL_MS = 50;
const SLOWEST_POLL_MS = 1000;
const SLOW_START_MS = 5000;

/** Polls `/health` until it passes, the process ends or time is up. `onSlow` is called at most once. */
export async function waitUntilHealthy(
  instance: Instance,
  timeoutMs: number,
  onSlow?: (problem: Failure) => void,
): Promise<Failure | undefined> {
  const started = performance.now();
  let warn = onSlow;
  for (let pauseMs = FIRST_POLL_MS; ; pauseMs = Math.min(pauseMs * 1.5, SLOWEST_POLL_MS)) {
    const problem = await getHealth(instance, Math.min(HEALTH_PROBE_MS, timeoutMs));
    if (!problem) return undefined;
    const fault = await instance.fault();
    if (fault) return fault;

    const waitedMs = performance.now() - started;
    if (waitedMs >= timeoutMs) {
      const message = `The harness was not healthy within ${timeoutMs / 1000} s. ${problem.message}`;
      return { code: "health-failed", message };
    }
    if (waitedMs >= SLOW_START_MS) {
      warn?.(problem);
      warn = undefined;
    }
    await sleep(pauseMs);
  }
}
