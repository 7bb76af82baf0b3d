import { createHash } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { canonicalJson } from "@tallyproof/core";
import { checkpointFormat, type LedgerHead } from "@tallyproof/ledger";
import {
  CHECKPOINT_FILE,
  checkpointPath,
  emptyReading,
  type Reading,
  STATE_LAYOUT,
  StoredGraph,
} from "@tallyproof/ledger/internal";
import { pacedSaving, readCache, writeCache } from "./cache-file.js";
import { writeWhole } from "./disk.js";
import type { LocalFolder } from "./local-folder.js";

/** So few records are quicker to replay than the state is to save. */
const RECORDS_WORTH_A_SAVE = 64;

interface Label {
  readonly lines: string;
  /** The segment that was being written when the last checkpoint was published. */
  readonly publishedIn: number;
}

/** What a keeper had made of its ledger when it last saved that. */
export interface KeeperMemory {
  readonly reading: Reading;
  /**
   * Saves `reading` if it has come far enough, and publishes it as a checkpoint once in each
   * segment after the first. Neither is needed for anything, so a failure is no error.
   */
  save(force?: boolean): Promise<void>;
}

export async function recall(folder: LocalFolder, cachePath: string): Promise<KeeperMemory> {
  const stored = await readCache<Reading, Label>(cachePath);
  const fits = stored && stored.label.lines === (await folder.stampLines(stored.root.cursor));
  const {
    root: reading,
    graph,
    label,
  } = fits ? stored : { root: emptyReading(), graph: new StoredGraph() };
  let [savedAt, publishedIn] = [reading.cursor.length, label?.publishedIn ?? 1];
  const paced = pacedSaving();

  async function save(): Promise<void> {
    const { state, cursor } = reading;
    const pieces = graph.write({ state, cursor });
    try {
      if (cursor.segment > publishedIn) await publish(folder.location, cursor, pieces);
      [savedAt, publishedIn] = [cursor.length, cursor.segment];
      await writeCache(cachePath, { lines: await folder.stampLines(cursor), publishedIn }, pieces);
    } catch {
      // The next start replays more records.
    }
  }

  return {
    reading,
    async save(force) {
      const { state, cursor } = reading;
      const isDue = cursor.length - savedAt >= RECORDS_WORTH_A_SAVE || cursor.segment > publishedIn;
      // A state that is ahead has a record that is not on the disk yet.
      if (isDue && state.length === cursor.length) await paced(save, force);
    },
  };
}

async function publish(
  folder: string,
  { length, head }: LedgerHead,
  pieces: readonly Uint8Array[],
): Promise<void> {
  const bytes = await promisify(gzip)(Buffer.concat(pieces), { level: 3 });
  const hash = createHash("sha256").update(bytes).digest("hex");
  const path = join(folder, checkpointPath(hash));
  await writeWhole(path, bytes);
  const { format } = checkpointFormat;
  const checkpoint = { format, formatVersion: 1, layout: STATE_LAYOUT, length, head, hash };
  await writeWhole(join(folder, CHECKPOINT_FILE), `${canonicalJson(checkpoint)}\n`);
  for (const name of await readdir(dirname(path))) {
    const isOlder = /^[0-9a-f]{64}\.jsonl\.gz/.test(name) && name !== basename(path);
    if (isOlder) await rm(join(dirname(path), name));
  }
}
