import { canonicalJson, formatTime, hashJson, parseTime, sha256 } from "@tallyproof/core";
import { jsonWeight } from "@tallyproof/core/internal";
import { LOG_START, type LogPosition, positionAfter, readLog } from "../records/log.js";
import {
  bodyOf,
  type LedgerRecord,
  type RecordBodies,
  type RecordBody,
} from "../records/record.js";
import { ledgerRecordFormat } from "../records/record-format.js";
import { MAX_LINE_LENGTH, MAX_LINE_WEIGHT } from "../records/segment.js";
import { applyAmendment } from "./apply-amendment.js";
import * as round from "./apply-round.js";
import * as scoring from "./apply-scoring.js";
import * as timing from "./apply-time.js";
import { type Applying, refuse } from "./refusal.js";
import { shareUnchanged } from "./share-unchanged.js";
import { emptyLedger, type LedgerState } from "./state.js";

const ROOM_FOR_HASH = 80;

type RecordType = keyof RecordBodies;

// Each checks all that it must before it changes anything, so a refused record leaves no trace.
const APPLY: { [Type in RecordType]: (applying: Applying, body: RecordBody<Type>) => void } = {
  amendment: applyAmendment,
  submission: round.applySubmission,
  round: round.applyRound,
  build: round.applyBuild,
  fingerprint: round.applyFingerprint,
  comparison: round.applyComparison,
  seal: timing.applySeal,
  reseal: timing.applyReseal,
  seed: timing.applySeed,
  clock: timing.applyClock,
  assignment: scoring.applyAssignment,
  reassignment: scoring.applyReassignment,
  score: scoring.applyScore,
  consensus: scoring.applyConsensus,
  hold: round.applyHold,
  weights: round.applyWeights,
};

function applyBody<Type extends RecordType>(applying: Applying, body: RecordBody<Type>): void {
  APPLY[body.type](applying, body);
}

/** Options of {@link readLedger}. */
export interface ReplayOptions {
  /**
   * Types of record whose signatures need no check, as in one's own file. Checking takes some
   * milliseconds a signature. Default: none.
   */
  readonly trustSignatures?: readonly ("amendment" | "submission" | "score")[];
}

/** Adds a record to `state`, if the rules allow it there. Its hashes are `readLog`'s to check. */
export function applyRecord(
  state: LedgerState,
  record: LedgerRecord,
  { trustSignatures = [] }: ReplayOptions = {},
): void {
  const time = parseTime(record.time);
  if (time <= state.time && record.type !== "clock") {
    refuse(state, "OUT_OF_TURN", "its time is not after the one before");
  }
  const isPolicy = record.type === "amendment" && record.amendment.action === "policy";
  if (state.length === 0 && !isPolicy) refuse(state, "NO_POLICY", "a ledger begins with a policy");

  applyBody({ state, time, trustSignatures }, shareUnchanged(state, bodyOf(record)));
  state.length = record.index;
  state.head = record.hash;
  state.time = time;
}

/** The time for the next record: `now`, or just after the last record if the clock is behind. */
export function nextTime(state: LedgerState, now: number): number {
  return Math.max(Math.floor(now), state.time + 1);
}

/**
 * Chains `body` to the ledger and changes `state` to match. Storing the record is the caller's job.
 *
 * @param now Microseconds since 1970.
 * @param formatVersion Only a record of version 2 can be stored in short. A keeper writes those.
 * @throws {@link LedgerError} if the rules do not allow it. `state` is then as it was.
 */
export function appendRecord(
  state: LedgerState,
  body: RecordBody,
  now: number,
  formatVersion: LedgerRecord["formatVersion"] = 1,
): LedgerRecord {
  const content = {
    format: "tallyproof/ledger-record",
    formatVersion,
    index: state.length + 1,
    time: formatTime(body.type === "clock" ? Math.floor(now) : nextTime(state, now)),
    previous: state.head,
    ...body,
  } as const;
  const text = canonicalJson(content);
  const fits = text.length < MAX_LINE_LENGTH - ROOM_FOR_HASH;
  if (!fits || jsonWeight(text) > MAX_LINE_WEIGHT - ROOM_FOR_HASH) {
    refuse(state, "TOO_LARGE", "its line would be too large to be read again");
  }
  const hash = sha256(text);
  const record = ledgerRecordFormat.validate({ ...content, hash }, `The ${body.type} record`);
  // A field that reading would drop or fill in must never be written: the line could not be read.
  if (hashJson({ ...record, hash: undefined }) !== hash) {
    refuse(state, "INVALID_FIELD", "it has a field that its type does not, or lacks a default");
  }
  applyRecord(state, record);
  return record;
}

/**
 * Reads `ledger.jsonl`, checking its hashes, its signatures and every decision that follows from
 * the records alone. A torn last line is left out. `auditLedger` checks the stored objects too.
 * For a ledger of more than one segment, see `readLedgerFolder`.
 *
 * @throws {@link LedgerError} naming the first record that is refused.
 */
export function readLedger(input: string | Uint8Array, options: ReplayOptions = {}): LedgerState {
  return replayText(input, options).state;
}

/** The same, with what writing the next line needs. */
export function replayText(
  input: string | Uint8Array,
  options: ReplayOptions,
): { state: LedgerState; position: LogPosition } {
  const { records, error } = readLog(input);
  const state = emptyLedger();
  for (const record of records) applyRecord(state, record, options);
  if (error) throw error;
  return { state, position: records.reduce(positionAfter, LOG_START) };
}
