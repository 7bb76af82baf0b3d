import { InputError } from "@tallyproof/core";
import { LedgerError, shortId } from "../errors.js";
import type { ObjectReader } from "../objects.js";
import {
  type LedgerHead,
  type LedgerLog,
  LOG_START,
  type LogPosition,
  positionAfter,
  readLine,
} from "../records/log.js";
import type { LedgerRecord } from "../records/record.js";
import { continuationLine, LEDGER_FILE, segmentPath } from "../records/segment.js";
import type { Chunks } from "./bytes.js";
import { type Line, linesOf } from "./lines.js";

/** A ledger's public folder: on a disk, on a static host or in a page. */
export interface LedgerFolder {
  /** What to call it in a message. */
  readonly location: string;
  /** A file's bytes from the byte `from` on, or nothing if there is no such file. */
  open(name: string, from?: number): Promise<Chunks | undefined>;
  readonly readObject: ObjectReader;
}

/** Where a line lies. */
export interface LinePlace {
  readonly segment: number;
  readonly offset: number;
}

/** How far a folder has been read. The place is that of the last record's line. */
export interface Cursor extends LogPosition, LinePlace {}

export const FOLDER_START: Cursor = { ...LOG_START, segment: 1, offset: 0 };

/** Some records in a row. Only the last batch can have a torn line or an error. */
export interface Batch extends LedgerLog {
  /** After the last of them. */
  readonly cursor: Cursor;
}

/** Options of {@link readSegments}. */
export interface SegmentOptions {
  /** A record that this folder has shown before, and must show again. */
  readonly seen?: LedgerHead;
  /** A batch ends with this record. */
  readonly pauseAt?: number;
}

// These bound what is held at once. A short line can stand for a record with every neuron.
const BATCH_RECORDS = 1024;
const BATCH_LENGTH = 8_388_608;

/**
 * Streams the records after a cursor and checks their chain of hashes. Of all before it, only the
 * last line is fetched, which shows whether the folder still has the same history.
 *
 * @throws {@link InputError} `NO_LEDGER` or `NEWER_FORMAT`.
 */
export async function* readSegments(
  folder: LedgerFolder,
  from: Cursor,
  { seen = from, pauseAt }: SegmentOptions = {},
): AsyncIterable<Batch> {
  let [cursor, records, size] = [from, new Array<LedgerRecord>(), 0];
  let end: Omit<LedgerLog, "records"> = {};
  for await (const line of linesAfter(folder, from)) {
    if ("stop" in line) {
      end = { error: line.stop(cursor) };
      break;
    }
    const read = readLine(line.text, line.ended, cursor);
    if (!("record" in read)) {
      end = read;
      break;
    }
    const { record } = read;
    if (record.index === seen.length && record.hash !== seen.head) {
      end = { error: rewritten(folder, seen) };
      break;
    }
    records.push(record);
    cursor = { ...positionAfter(cursor, record), segment: line.segment, offset: line.offset };
    size += line.text.length;
    if (records.length < BATCH_RECORDS && size < BATCH_LENGTH && record.index !== pauseAt) continue;
    yield { records, cursor };
    [records, size] = [[], 0];
  }
  if (!end.error && cursor.length < seen.length) end = { error: shortened(folder, seen) };
  yield { records, cursor, ...end };
}

interface Stop {
  readonly stop: (cursor: Cursor) => LedgerError;
}

/** The lines of records after a cursor, across segments, and at last why they stop too soon. */
async function* linesAfter(
  folder: LedgerFolder,
  from: Cursor,
): AsyncIterable<(Line & LinePlace) | Stop> {
  let [resumed, sawOther] = [from.length === 0, false];
  for (let { segment, offset } = from, continued = true; continued; segment++, offset = 0) {
    const name = segmentPath(segment);
    const stop = (code: string, problem: string): Stop => ({
      stop: ({ length }) => new LedgerError(code, length + 1, problem),
    });
    const chunks = await folder.open(name, offset);
    if (!chunks && segment === 1) throw noLedger(folder);
    if (!chunks && resumed) {
      yield stop("MISSING_SEGMENT", `${name} is missing`);
      return;
    }
    continued = false;
    for await (const line of linesOf(chunks ?? [], offset, name)) {
      if (continued) {
        yield stop("BROKEN_CHAIN", `${name} goes on after the line that ends it`);
        return;
      }
      if (!resumed) {
        resumed = line.text.includes(`"hash":"${from.head}"`) && line.text.trimEnd().endsWith("}");
        sawOther ||= line.ended;
      } else if (line.text.trim() === continuationLine(segment)) continued = true;
      else yield { ...line, segment };
    }
    if (!resumed) {
      yield { stop: () => (sawOther ? rewritten : shortened)(folder, from) };
      return;
    }
  }
}

function noLedger({ location }: LedgerFolder): InputError {
  const message = `${location} has no ${LEDGER_FILE}. Pass a ledger's public folder, or its URL.`;
  return new InputError("NO_LEDGER", message);
}

function rewritten({ location }: LedgerFolder, { length, head }: LedgerHead): LedgerError {
  const problem = `history was rewritten at ${location}, where this record had the hash ${shortId(head)} before`;
  return new LedgerError("HISTORY_REWRITTEN", length, problem);
}

function shortened({ location }: LedgerFolder, { length, head }: LedgerHead): LedgerError {
  const problem = `history was cut short at ${location}, which had this record before, with the hash ${shortId(head)}`;
  return new LedgerError("HISTORY_SHORTENED", length, problem);
}
