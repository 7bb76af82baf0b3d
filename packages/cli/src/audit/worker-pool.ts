import { Worker } from "node:worker_threads";
import { InfrastructureError } from "@tallyproof/core";
import type { ScoreCheck, ScoreJob } from "@tallyproof/ledger";
import type { AuditPlaces } from "./score-sources.js";

/** What a worker says to one job. */
export type WorkerReply =
  { readonly position: number; readonly check: ScoreCheck } | { readonly failure: string };

// Enough that a worker has work while it waits for a file, or for the main thread to be free.
const JOBS_IN_HAND = 8;

/** Checks scores on `threads` worker threads. The results are in the order of the jobs. */
export async function checkOnThreads(
  jobs: readonly ScoreJob[],
  threads: number,
  places: AuditPlaces,
  onProgress: (done: number) => void,
): Promise<ScoreCheck[]> {
  const checks = new Array<ScoreCheck>(jobs.length);
  const queue = jobs.entries();
  let done = 0;
  const workers = Array.from(
    { length: threads },
    () => new Worker(new URL("audit-worker.js", import.meta.url), { workerData: places }),
  );

  function feed(worker: Worker): void {
    const next = queue.next();
    if (!next.done) worker.postMessage({ position: next.value[0], job: next.value[1] });
  }

  try {
    await new Promise<void>((resolve, reject) => {
      for (const worker of workers) {
        worker.on("error", reject).on("message", (reply: WorkerReply) => {
          if ("failure" in reply) {
            reject(new InfrastructureError("AUDIT_FAILED", reply.failure));
            return;
          }
          checks[reply.position] = reply.check;
          onProgress(++done);
          if (done === jobs.length) resolve();
          else feed(worker);
        });
      }
      for (let turn = 0; turn < JOBS_IN_HAND; turn++) workers.forEach(feed);
    });
    return checks;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
