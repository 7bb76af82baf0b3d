import "../no-eval.js";
import { expose, proxy } from "comlink";
import { checkJob, type JobChecker } from "./check-job.js";
import { Engine } from "./engine.js";
import type { AuditHelpers, AuditOutcome } from "./ledger.js";

const engine = new Engine();

/** What a worker thread offers. One keeps the engine; the others only check scores. */
const api = {
  engine: proxy(engine),
  checkJob,
  // Functions can cross between threads only as arguments of their own.
  audit: (
    options: Pick<AuditHelpers, "lanes" | "whole">,
    check: JobChecker,
    onChecked: AuditHelpers["onChecked"],
  ): Promise<AuditOutcome> => engine.audit({ ...options, check, onChecked }),
};

export type WorkerApi = typeof api;

expose(api);
