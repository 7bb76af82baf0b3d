import { Worker } from "node:worker_threads";
import { InfrastructureError } from "@tallyproof/core";
import type { ScoreCheck, ScoreJob } from "@tallyproof/ledger";
import type { AuditPlaces } from "./score-sources.js";

/** What a worker says to one job. */
export type WorkerReply =
  { readonly position: number; readonly check: ScoreCheck } | { readonly failure: string };

// Enough that a worker has work while it waits for a file, or for the main thread to be free.
const JOBS_IN_HAND = 8;

/** Threads that check scores, and stay warm from one batch to the next. */
export class WorkerPool {
  readonly #workers: Worker[] = [];
  #fail: (error: unknown) => void = () => undefined;

  constructor(private readonly places: AuditPlaces) {}

  get size(): number {
    return this.#workers.length;
  }

  /** Starts threads until there are this many. */
  growTo(threads: number): void {
    while (this.size < threads) {
      const url = new URL("audit-worker.js", import.meta.url);
      const worker = new Worker(url, { workerData: this.places });
      this.#workers.push(
        worker.on("error", (error) => {
          this.#fail(error);
        }),
      );
    }
  }

  /** The results are in the order of the jobs. One call must end before the next. */
  check(jobs: readonly ScoreJob[], onChecked: () => void): Promise<ScoreCheck[]> {
    const checks = new Array<ScoreCheck>(jobs.length);
    const queue = jobs.entries();
    let done = 0;
    function feed(worker: Worker): void {
      const next = queue.next();
      if (!next.done) worker.postMessage({ position: next.value[0], job: next.value[1] });
    }

    return new Promise((resolve, reject) => {
      this.#fail = reject;
      for (const worker of this.#workers) {
        worker.removeAllListeners("message").on("message", (reply: WorkerReply) => {
          if ("failure" in reply) {
            reject(new InfrastructureError("AUDIT_FAILED", reply.failure));
            return;
          }
          checks[reply.position] = reply.check;
          onChecked();
          if (++done === jobs.length) resolve(checks);
          else feed(worker);
        });
      }
      for (let turn = 0; turn < JOBS_IN_HAND; turn++) this.#workers.forEach(feed);
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }
}
