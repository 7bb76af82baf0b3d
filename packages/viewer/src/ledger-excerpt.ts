import { encodeText, InputError, type SourceFile } from "@tallyproof/core";
import {
  type LedgerFolder,
  type LedgerRecord,
  type LedgerState,
  weighLedger,
} from "@tallyproof/ledger";
import {
  CHECKPOINT_FILE,
  checkpointPath,
  collectBytes,
  emptyReading,
  findScoreRecord,
  formatRecord,
  readSegments,
  segmentPath,
  startAtCheckpoint,
} from "@tallyproof/ledger/internal";
import { recordPath } from "./engine/ledger-files.js";
import { publicObjects } from "./public-objects.js";

/** What a page needs of a ledger: files, and the hashes of objects. */
export interface Excerpt {
  readonly files: readonly SourceFile[];
  readonly objects: readonly string[];
}

/**
 * All of a folder that has no checkpoint. Otherwise the checkpoint, all that follows it, and the
 * earlier runs of the submissions that it pays.
 */
export async function excerptOf(folder: LedgerFolder): Promise<Excerpt> {
  const start = await startAtCheckpoint(folder, true);
  const { state, cursor: from, takenOnTrust: checkpoint } = start?.reading ?? emptyReading();
  const records: LedgerRecord[] = [];
  let lastSegment = from.segment;
  for await (const batch of readSegments(folder, from)) {
    records.push(...batch.records);
    // One more, since the page must show a fault that begins a segment as it is.
    lastSegment = batch.cursor.segment + 1;
    if (batch.cursor.length > 0) continue;
    throw batch.error ?? new InputError("EMPTY_INPUT", "The ledger has no records.");
  }

  const names = checkpoint ? [CHECKPOINT_FILE, checkpointPath(checkpoint.hash)] : [];
  for (let segment = from.segment; segment <= lastSegment; segment++)
    names.push(segmentPath(segment));
  const files: SourceFile[] = [];
  for (const path of names) {
    const chunks = await folder.open(path);
    if (chunks) files.push({ path, bytes: await collectBytes(chunks, path) });
  }
  for (const index of paidScores(state)) {
    const record = await findScoreRecord(folder, index, from.segment);
    if (!record) continue;
    records.push(record);
    files.push({ path: recordPath(index), bytes: encodeText(formatRecord(record)) });
  }
  return { files, objects: publicObjects(records, state) };
}

const MAX_PAID_SHOWN = 10;

/** The indexes of the score records of the best paid submissions. */
function paidScores(state: LedgerState): number[] {
  if (state.rounds.length === 0) return [];
  return weighLedger(state)
    .weighing.payouts.slice(0, MAX_PAID_SHOWN)
    .flatMap(({ id }) => state.submissions.get(id)?.evaluations.slice(-1) ?? [])
    .flatMap(({ seats }) => [...seats.values()].flat())
    .flatMap(({ scores }) => scores.map(({ index }) => index));
}
