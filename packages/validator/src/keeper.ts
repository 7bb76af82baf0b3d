import {
  appendRecord,
  type LedgerRecord,
  type LedgerState,
  type RecordBody,
} from "@tallyproof/ledger";
import { formatLine, nextTime, positionAfter, replayText } from "@tallyproof/ledger/internal";
import type { ResumedLedger, Store } from "./store/store.js";

/** Milliseconds since 1970, as `Date.now` gives them. */
export type Clock = () => number;

/** The one writer of a ledger. It holds no key, and can write only what the rules allow. */
export interface Keeper {
  readonly state: LedgerState;
  readonly store: Store;
  /** The time for the next record, in microseconds since 1970. */
  now(): number;
  /** What the clock itself says. It is before `now` if an earlier record's clock ran ahead. */
  clock?(): number;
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
  const options = { trustSignatures: ["submission", "score"] } as const;
  const resumed: ResumedLedger =
    (await store.resume?.(options)) ?? replayText(await store.readLedger(), options);
  const { state, onStored } = resumed;
  let { position } = resumed;
  const now = (): number => nextTime(state, clock() * 1000);
  // One failed write fails all later ones, since their records would follow a line that is absent.
  let written = Promise.resolve();

  async function append(body: RecordBody, time = now()): Promise<LedgerRecord> {
    const record = appendRecord(state, body, time, 2);
    const line = formatLine(record, position);
    const after = (position = positionAfter(position, record));
    written = written.then(() => store.appendLine(line)).then(() => onStored?.(after));
    await written;
    return record;
  }

  return { state, store, now, clock: () => clock() * 1000, append };
}
