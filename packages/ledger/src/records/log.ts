import { canonicalJson, decodeText, hashJson, InputError, parseJson } from "@tallyproof/core";
import { boundedText } from "@tallyproof/core/internal";
import { LedgerError } from "../errors.js";
import type { LedgerRecord } from "./record.js";
import { ledgerRecordFormat } from "./record-format.js";
import { continuationLine, MAX_LINE_LENGTH, MAX_LINE_WEIGHT, segmentPath } from "./segment.js";
import { type Said, saidAfter, shortForm, wholeForm } from "./short-form.js";

/** What the first record has as `previous`. */
export const NO_RECORD = "0".repeat(64);

/** The records of a ledger file, as far as they are whole and chained. */
export interface LedgerLog {
  readonly records: readonly LedgerRecord[];
  /** A last line that its writer did not finish. It is no part of the ledger. */
  readonly tornLine?: string;
  /** Why the line after `records` cannot follow them. */
  readonly error?: LedgerError;
}

/** A ledger up to one record: how many there are, and the hash of the last. */
export interface LedgerHead {
  readonly length: number;
  readonly head: string;
}

/** All that reading or writing the next line depends on. */
export interface LogPosition extends LedgerHead {
  readonly said: Said;
}

export const LOG_START: LogPosition = { length: 0, head: NO_RECORD, said: { neurons: [] } };

export function positionAfter({ said }: LogPosition, record: LedgerRecord): LogPosition {
  return { length: record.index, head: record.hash, said: saidAfter(said, record) };
}

/** A line that stores the whole of a record. */
export function formatRecord(record: LedgerRecord): string {
  return `${canonicalJson(record)}\n`;
}

/** The shortest line that stores a record at this position. */
export function formatLine(record: LedgerRecord, { said }: LogPosition): string {
  return `${canonicalJson(shortForm(record, said))}\n`;
}

/**
 * Reads a ledger's text, which is its segments joined, and checks its chain of hashes, but not what
 * the records say. It stops at the first line that does not fit, and returns the error instead of
 * throwing it.
 *
 * @throws {@link InputError} `NEWER_FORMAT`, which is no fault of the ledger.
 */
export function readLog(input: string | Uint8Array): LedgerLog {
  // Lossy, since a torn line can end inside a character. Any other damage changes a hash.
  const text = decodeText(input, { lossy: true });
  const records: LedgerRecord[] = [];
  let position = LOG_START;
  let segment = 1;
  let continued = false;
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (line.trim() === "") continue;
    continued = line.trim() === continuationLine(segment);
    if (continued) {
      segment++;
      continue;
    }
    const read = readLine(line, index + line.length < text.length, position);
    if (!("record" in read)) return { records, ...read };
    records.push(read.record);
    position = positionAfter(position, read.record);
  }
  if (!continued) return { records };
  const problem = `it is in ${segmentPath(segment)}, which was not given. Read the ledger's whole folder`;
  return { records, error: new LedgerError("MISSING_SEGMENT", records.length + 1, problem) };
}

/** Reads the line of the record after `position`. Only one with no line end can be torn. */
export function readLine(
  line: string,
  ended: boolean,
  position: LogPosition,
): { record: LedgerRecord } | { tornLine: string } | { error: LedgerError } {
  // A power cut can leave zeros where the file had grown and its data had not reached the disk.
  if (!ended && line.includes("\0")) return { tornLine: line };
  try {
    return { record: readRecord(line.trim(), position) };
  } catch (error) {
    if (!(error instanceof InputError) || error.code === "NEWER_FORMAT") throw error;
    if (error instanceof LedgerError) return { error };
    if (!ended && error.code === "CUT_OFF") return { tornLine: line };
    return { error: new LedgerError(error.code, position.length + 1, error.message.slice(0, -1)) };
  }
}

function readRecord(line: string, { length, head, said }: LogPosition): LedgerRecord {
  const index = length + 1;
  if (line.length > MAX_LINE_LENGTH) {
    throw new LedgerError("TOO_LARGE", index, "its line is over the limit of 16 MiB");
  }
  const stored = parseJson(boundedText(line, MAX_LINE_WEIGHT, "its line"), "its line");
  const whole = wholeForm(stored, said);
  const record = ledgerRecordFormat.validate(whole, "its line");
  // Otherwise a repeated or unknown field could show two readers two different records.
  if (canonicalJson(whole === stored ? record : shortForm(record, said)) !== line) {
    throw new LedgerError("NOT_CANONICAL", index, "its line was edited or laid out anew");
  }
  const { hash, ...content } = record;
  if (hashJson(content) !== hash) {
    throw new LedgerError("WRONG_HASH", index, "its content does not match its hash");
  }
  if (record.index !== index) {
    const problem = `record ${record.index} stands in its place, so one was dropped or moved`;
    throw new LedgerError("BROKEN_CHAIN", index, problem);
  }
  if (record.previous !== head) {
    throw new LedgerError("BROKEN_CHAIN", index, "it follows another record than the one before");
  }
  return record;
}
