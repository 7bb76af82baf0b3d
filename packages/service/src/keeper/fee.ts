import { setTimeout as sleep } from "node:timers/promises";
import { InfrastructureError } from "@tallyproof/core";
import { KeeperRefusal } from "../protocol/refusal.js";

const PATIENCE_SECONDS = 30;

/** An upload that has passed every other check. */
export interface Upload {
  /** The submission's. After a crash, or 30 s with no answer, the same one may be asked about again. */
  readonly id: string;
  readonly hotkey: string;
  readonly coldkey: string;
  /** Whatever the miner gave as proof of payment. */
  readonly payment: string | undefined;
}

/** Decides whether an upload is paid for: true takes it, and a text refuses it with that reason. */
export type FeeCheck = (upload: Upload) => true | string | Promise<true | string>;

/** Refuses an upload that is not paid for. A hook that does not answer is the keeper's fault. */
export async function requireFee(fee: FeeCheck, upload: Upload, stop: AbortSignal): Promise<void> {
  const answered = new AbortController();
  const signal = AbortSignal.any([stop, answered.signal]);
  const silence = sleep(1000 * PATIENCE_SECONDS, undefined, { signal }).then(() => {
    const message = `The fee hook gave no answer in ${PATIENCE_SECONDS} s.`;
    throw new InfrastructureError("FEE_UNKNOWN", message);
  });
  const verdict: unknown = await Promise.race([Promise.resolve(upload).then(fee), silence]).finally(
    () => {
      answered.abort();
    },
  );
  if (verdict === true) return;
  const reason = typeof verdict === "string" ? verdict : "The fee is not paid.";
  throw new KeeperRefusal(402, "FEE_NOT_PAID", reason);
}
