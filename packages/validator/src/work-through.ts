import { checkNumber } from "@tallyproof/core";
import type { Duty, Submission } from "@tallyproof/ledger";
import type { Signer } from "./signer.js";
import type { WorkOptions } from "./workbench.js";

/** A duty, with the key of the validator who owes it. */
export interface SignedDuty {
  readonly duty: Duty;
  readonly signer: Signer;
}

// This many submissions that all fail on our side mean that the trouble is not theirs.
const MAX_FAULTY_SUBMISSIONS = 3;

/**
 * Does each duty. When one throws, its submission goes into `faults` and is left alone from then
 * on, so that it holds up no other.
 */
export async function workThrough(
  jobs: readonly SignedDuty[],
  faults: Map<Submission, unknown>,
  { concurrency = 1, signal, onEvent }: WorkOptions,
  work: (job: SignedDuty) => Promise<number>,
): Promise<void> {
  checkNumber("concurrency", concurrency, { min: 1, max: 1024, integer: true });
  async function attempt(job: SignedDuty): Promise<void> {
    const { duty } = job;
    const { submission } = duty;
    if (signal?.aborted || !isWorthTrying(duty, faults)) return;
    try {
      const score = await work(job);
      onEvent?.({ type: "run", duty, score });
    } catch (error) {
      faults.set(submission, error);
      if (!signal?.aborted) onEvent?.({ type: "fault", submission, error });
    }
  }
  const queue = jobs.values();
  async function lane(): Promise<void> {
    for (const job of queue) await attempt(job);
  }
  await Promise.all(Array.from({ length: concurrency }, lane));
  signal?.throwIfAborted();
}

/** Whether {@link workThrough} would still start this duty. */
export function isWorthTrying(
  { submission }: Duty,
  faults: ReadonlyMap<Submission, unknown>,
): boolean {
  return faults.size < MAX_FAULTY_SUBMISSIONS && !faults.has(submission);
}
