import { eachInParallel } from "@tallyproof/core/internal";
import type { Duty, RecordedSubmission } from "@tallyproof/ledger";
import type { Signer } from "./signer.js";
import type { WorkOptions } from "./workbench.js";

/** A duty, with the key of the validator who owes it. */
export interface SignedDuty {
  readonly duty: Duty;
  readonly signer: Signer;
}

/**
 * Does each duty. When one throws, its submission goes into `faults` and is left alone from then
 * on. However many fail, the rest are tried: a miner can make its own run fail on our side.
 */
export async function workThrough(
  jobs: readonly SignedDuty[],
  faults: Map<RecordedSubmission, unknown>,
  { concurrency = 1, signal, onEvent }: WorkOptions,
  work: (job: SignedDuty) => Promise<number>,
): Promise<void> {
  async function attempt(job: SignedDuty): Promise<void> {
    const { duty } = job;
    const { submission } = duty;
    if (signal?.aborted || faults.has(submission)) return;
    try {
      const score = await work(job);
      onEvent?.({ type: "run", duty, score });
    } catch (error) {
      faults.set(submission, error);
      if (!signal?.aborted) onEvent?.({ type: "fault", submission, error });
    }
  }
  await eachInParallel(jobs, concurrency, attempt);
  signal?.throwIfAborted();
}
