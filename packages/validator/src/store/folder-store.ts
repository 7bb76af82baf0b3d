import { existsSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import { LedgerError, type LedgerLog, type ReplayOptions } from "@tallyproof/ledger";
import {
  continuationLine,
  type Cursor,
  type LinePlace,
  readOn,
  readSegments,
  segmentPath,
} from "@tallyproof/ledger/internal";
import { fileError } from "@tallyproof/sandbox/internal";
import { folderShelf, readIfThere } from "./disk.js";
import { type KeeperMemory, recall } from "./keeper-memory.js";
import { type LocalFolder, localFolder } from "./local-folder.js";
import { mendLastLine, openSegmentWriter } from "./segment-writer.js";
import type { ResumedLedger, Store } from "./store.js";
import { lockFolder } from "./writer-lock.js";

const SEGMENT_BYTES = 4_194_304;

/** Options of {@link openFolderStore}. */
export interface FolderStoreOptions {
  /** Gets the segments, the objects and a checkpoint. Any static host can serve it. */
  readonly publicFolder: string;
  /** Must lie outside the public one. */
  readonly privateFolder: string;
  /** A segment is ended once it has this many bytes. Default 4 MiB. */
  readonly segmentBytes?: number;
}

/** A store in two folders, which this process alone writes to until it is closed. */
export interface FolderStore extends Store {
  /** Where the ledger's unfinished last line was set aside, if it had one. */
  readonly tornLineFile?: string;
  close(): Promise<void>;
}

/** Refuses a path that a host of the public folder would serve. */
export function checkOutside(publicFolder: string, path: string): void {
  const way = relative(publicFolder, path);
  if (way.split(sep)[0] === ".." || isAbsolute(way)) return;
  const problem = `${path} is secret, and lies in the public folder ${publicFolder}`;
  throw new InputError("SECRET_IN_PUBLIC", `${problem}. Give the ledger a folder of its own.`);
}

/**
 * Opens a ledger's folders for writing. A last line that a kill left unfinished is moved to a file
 * of its own beside the ledger.
 *
 * @throws {@link InputError} `LOCKED` if another process has it open, or `SECRET_IN_PUBLIC`.
 */
export async function openFolderStore(options: FolderStoreOptions): Promise<FolderStore> {
  const { publicFolder, privateFolder } = options;
  checkOutside(publicFolder, privateFolder);
  const segmentBytes = options.segmentBytes ?? SEGMENT_BYTES;
  checkNumber("segmentBytes", segmentBytes, { min: 1, max: 16 * SEGMENT_BYTES, integer: true });
  const unlock = await lockFolder(publicFolder);
  try {
    return await lockedStore({ publicFolder, privateFolder, segmentBytes }, unlock);
  } catch (error) {
    await unlock();
    throw error;
  }
}

async function lockedStore(
  { publicFolder, privateFolder, segmentBytes }: Required<FolderStoreOptions>,
  unlock: () => Promise<void>,
): Promise<FolderStore> {
  const folder = localFolder(publicFolder);
  const remembered = (): Promise<KeeperMemory> =>
    recall(folder, join(privateFolder, "state-cache"));
  async function writing<Result>(work: Promise<Result>): Promise<Result> {
    return work.catch((cause: unknown) => Promise.reject(fileError("write", publicFolder, cause)));
  }
  const tornLineFile = await writing(
    mendLastLine(publicFolder, async () => lastBatch(folder, (await remembered()).reading.cursor)),
  );
  const writer = await openSegmentWriter(publicFolder, segmentBytes);
  const pathOf = (segment: number): string => join(publicFolder, segmentPath(segment));
  let lastLine: LinePlace = { segment: writer.lastFilled, offset: 0 };
  let memory: KeeperMemory | undefined;

  async function resume(options: ReplayOptions): Promise<ResumedLedger> {
    const own = await remembered();
    const { reading } = own;
    if (lastLine.segment > 1 || existsSync(pathOf(1))) await readOn(folder, reading, options);
    if (reading.cursor.segment < lastLine.segment) {
      const problem = `${segmentPath(reading.cursor.segment)} was cut short, since later segments follow it`;
      throw new LedgerError("BROKEN_CHAIN", reading.cursor.length + 1, problem);
    }
    await (memory = own).save();
    return {
      state: reading.state,
      position: reading.cursor,
      onStored(position) {
        reading.cursor = { ...position, ...lastLine };
        return own.save();
      },
    };
  }

  return {
    tornLineFile,
    resume,
    async readLedger() {
      const segments: Buffer[] = [];
      for (let segment = 1; segment <= lastLine.segment; segment++) {
        segments.push((await readIfThere(pathOf(segment))) ?? Buffer.alloc(0));
      }
      const whole = Buffer.concat(segments);
      // A kill can leave the last segment ended, and the next one still empty.
      const end = whole.lastIndexOf(continuationLine(lastLine.segment));
      return whole.length === 0 ? "" : end < 0 ? whole : whole.subarray(0, end);
    },
    async appendLine(line) {
      lastLine = await writing(writer.append(line));
    },
    public: folderShelf(publicFolder),
    private: folderShelf(privateFolder, { secret: true }),
    async close() {
      await memory?.save(true);
      memory = undefined;
      await unlock();
    },
  };
}

async function lastBatch(folder: LocalFolder, from: Cursor): Promise<Partial<LedgerLog>> {
  let last: Partial<LedgerLog> = {};
  for await (const batch of readSegments(folder, from)) last = batch;
  return last;
}
