import {
  appendRecord,
  formatRecord,
  type LedgerRecord,
  type LedgerState,
  nextTime,
  readLedger,
  type RecordBody,
} from "@tallyproof/ledger";
import type { Store } from "./store/store.js";

/** Milliseconds since 1970, as `Date.now` gives them. */
export type Clock = () => number;

/** The one writer of a ledger. It holds no key, and can write only what the rules allow. */
export interface Keeper {
  readonly state: LedgerState;
  readonly store: Store;
  /** The time for the next record, in microseconds since 1970. */
  now(): number;
  /** @throws `LedgerError` if the rules refuse the record. Nothing is written then. */
  append(body: RecordBody, time?: number): Promise<LedgerRecord>;
}

/**
 * Takes up a ledger where it ended.
 *
 * @throws `LedgerError` if the stored ledger is damaged.
 */
export async function openKeeper(store: Store, clock: Clock = Date.now): Promise<Keeper> {
  // This keeper checked each signature when it wrote the record.
  const trustSignatures = ["submission", "score"] as const;
  const state = readLedger(await store.readLedger(), { trustSignatures });
  const now = (): number => nextTime(state, clock() * 1000);
  // One failed write fails all later ones, since their records would follow a line that is absent.
  let written = Promise.resolve();

  async function append(body: RecordBody, time = now()): Promise<LedgerRecord> {
    const record = appendRecord(state, body, time);
    written = written.then(() => store.appendLine(formatRecord(record)));
    await written;
    return record;
  }

  return { state, store, now, append };
}
