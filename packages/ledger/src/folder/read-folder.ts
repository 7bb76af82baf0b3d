import type { LedgerHead } from "../records/log.js";
import type { Subnet } from "../records/policy.js";
import { applyRecord, type ReplayOptions } from "../state/replay.js";
import { emptyLedger, type LedgerState, latestPolicy } from "../state/state.js";
import { type Checkpoint, type Reading, startAtCheckpoint } from "./checkpoint.js";
import { FOLDER_START, type LedgerFolder, readSegments } from "./read-segments.js";

/** Where to start reading a folder. */
export interface StartOptions {
  /**
   * Take the folder's checkpoint on trust, if it has one, and check only the records after it.
   * A hash from someone you trust allows only that checkpoint. Default: start at the first record.
   */
  readonly fromCheckpoint?: boolean | string;
}

/** Where a ledger stands. */
export interface FolderState {
  readonly state: LedgerState;
  /** The checkpoint that reading began at. Nothing up to it was checked. */
  readonly takenOnTrust?: Checkpoint;
}

export function emptyReading(): Reading {
  return { state: emptyLedger(), cursor: FOLDER_START };
}

/**
 * Adds to `reading` the records that the folder has after it.
 *
 * @throws `LedgerError` naming the first record that is refused. The state ends before it, and cannot be read on from.
 */
export async function readOn(
  folder: LedgerFolder,
  reading: Reading,
  options: ReplayOptions & { readonly seen?: LedgerHead } = {},
): Promise<void> {
  for await (const { records, cursor, error } of readSegments(folder, reading.cursor, options)) {
    reading.cursor = cursor;
    for (const record of records) applyRecord(reading.state, record, options);
    if (error) throw error;
  }
}

/**
 * Does what `readLedger` does for a ledger of any length, streaming its segments.
 *
 * @throws `LedgerError` naming the first record that is refused.
 */
export async function readLedgerFolder(
  folder: LedgerFolder,
  options?: ReplayOptions & StartOptions,
): Promise<FolderState> {
  const start = await startAtCheckpoint(folder, options?.fromCheckpoint);
  const reading = start?.reading ?? emptyReading();
  await readOn(folder, reading, options ?? {});
  return { state: reading.state, takenOnTrust: reading.takenOnTrust };
}

/** Which subnet a ledger is of. Only its first record is read. */
export async function readSubnet(folder: LedgerFolder): Promise<Subnet> {
  const state = emptyLedger();
  for await (const { records, error } of readSegments(folder, FOLDER_START, { pauseAt: 1 })) {
    for (const record of records) applyRecord(state, record);
    if (error) throw error;
    break;
  }
  return latestPolicy(state).subnet;
}
