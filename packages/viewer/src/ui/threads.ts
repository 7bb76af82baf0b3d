import { proxy, type Remote, wrap } from "comlink";
import type { JobChecker } from "../engine/check-job.js";
import type { AuditHelpers, AuditOutcome } from "../engine/ledger.js";
import type { WorkerApi } from "../engine/worker.js";

/** The bundled `engine/worker.ts`. A page that is one file has no URL to load it from. */
declare const WORKER_SOURCE: string;

const MAX_CHECKERS = 8;
// A thread takes as long to start and warm up as this many runs take to check.
const RUNS_WORTH_A_THREAD = 16;
/** Jobs given to a thread at once, so that it never idles while the next is on its way. */
const LANES_PER_THREAD = 2;

const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const keeper = wrap<WorkerApi>(new Worker(url));

/** The engine, on its own thread. */
export const engine: Remote<WorkerApi>["engine"] = keeper.engine;

/** Audits the open ledger. Its scores are checked on further threads, which `stop` ends. */
export function startAudit(
  { runs, whole }: { readonly runs: number; readonly whole: boolean },
  onChecked: AuditHelpers["onChecked"],
): { outcome: Promise<AuditOutcome>; stop: () => void } {
  const wanted = Math.min(navigator.hardwareConcurrency, MAX_CHECKERS, runs / RUNS_WORTH_A_THREAD);
  const workers = Array.from({ length: Math.max(1, Math.floor(wanted)) }, () => new Worker(url));
  const checkers = workers.map((worker) => wrap<WorkerApi>(worker));
  const idle = Array.from({ length: LANES_PER_THREAD }, () => checkers).flat();
  const lanes = idle.length;

  const check: JobChecker = async (job, files) => {
    const checker = idle.shift() ?? keeper;
    const result = await checker.checkJob(job, files);
    idle.push(checker);
    return result;
  };
  const stop = (): void => {
    for (const worker of workers) worker.terminate();
  };
  return {
    outcome: keeper.audit({ lanes, whole }, proxy(check), proxy(onChecked)).finally(stop),
    stop,
  };
}
