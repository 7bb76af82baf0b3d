import { canonicalJson, decodeText, hashJson, InputError } from "@tallyproof/core";
import { LedgerError } from "../errors.js";
import type { LedgerRecord } from "./record.js";
import { ledgerRecordFormat } from "./record-format.js";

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

/** The line that stores a record. */
export function formatRecord(record: LedgerRecord): string {
  return `${canonicalJson(record)}\n`;
}

/**
 * Reads `ledger.jsonl` and checks its chain of hashes, but not what the records say. It stops at
 * the first line that does not fit, and returns the error instead of throwing it.
 *
 * @throws {@link InputError} `NEWER_FORMAT`, which is no fault of the ledger.
 */
export function readLog(input: string | Uint8Array): LedgerLog {
  // Lossy, since a torn line can end inside a character. Any other damage changes a hash.
  const lines = decodeText(input, { lossy: true }).split(/\r\n?|\n/);
  const records: LedgerRecord[] = [];
  for (const [position, text] of lines.entries()) {
    const line = text.trim();
    if (line === "") continue;
    const index = records.length + 1;
    try {
      records.push(readRecord(line, index, records.at(-1)?.hash ?? NO_RECORD));
    } catch (error) {
      if (!(error instanceof InputError) || error.code === "NEWER_FORMAT") throw error;
      if (error instanceof LedgerError) return { records, error };
      const unended = position === lines.length - 1;
      if (unended && error.code === "CUT_OFF") return { records, tornLine: text };
      return { records, error: new LedgerError(error.code, index, error.message.slice(0, -1)) };
    }
  }
  return { records };
}

function readRecord(line: string, index: number, previous: string): LedgerRecord {
  const record = ledgerRecordFormat.parse(line, "its line");
  // Otherwise a repeated or unknown field could show two readers two different records.
  if (canonicalJson(record) !== line) {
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
  if (record.previous !== previous) {
    throw new LedgerError("BROKEN_CHAIN", index, "it follows another record than the one before");
  }
  return record;
}
