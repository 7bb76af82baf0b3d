import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { LEDGER_FILE, type LedgerFolder } from "@tallyproof/ledger";
import { type LinePlace, segmentPath } from "@tallyproof/ledger/internal";
import { fileError } from "@tallyproof/sandbox/internal";
import { codeOf, folderShelf, readIfThere } from "./disk.js";
import { objectsOn } from "./store.js";

const CHUNK_BYTES = 1_048_576;

/** A ledger's folder on a disk, where it is cheap to see whether anything old has been touched. */
export interface LocalFolder extends LedgerFolder {
  /** Changes whenever a line up to this one does. */
  stampLines(place: LinePlace): Promise<string>;
  /** Changes whenever an object does that was there at the time `upTo`. Default: the newest's. */
  stampObjects(upTo?: number): { upTo: number; digest: string };
}

/** @param firstSegment The name that stands for `ledger.jsonl` here. */
export function localFolder(folder: string, firstSegment = LEDGER_FILE): LocalFolder {
  const pathOf = (name: string): string => join(folder, name === LEDGER_FILE ? firstSegment : name);
  const statOf = (name: string): { name: string; size?: number; changed: number } => {
    const stats = statSync(pathOf(name), { throwIfNoEntry: false });
    return { name, size: stats?.size, changed: stats?.ctimeMs ?? 0 };
  };

  return {
    location: firstSegment === LEDGER_FILE ? folder : pathOf(LEDGER_FILE),
    open: (name, from = 0) => openFile(pathOf(name), from),
    readObject: objectsOn(folderShelf(folder)),
    async stampLines({ segment, offset }) {
      const full = Array.from({ length: segment - 1 }, (_, at) => statOf(segmentPath(at + 1)));
      const last = (await readIfThere(pathOf(segmentPath(segment)))) ?? Buffer.alloc(0);
      // The lines of a first segment that was saved in another form all have offset 0.
      const end = segment === 1 && offset === 0 ? -1 : last.indexOf("\n", offset);
      return digestOf([full, crc32(end < 0 ? last : last.subarray(0, end))]);
    },
    stampObjects(given) {
      const names = statOf("objects").size === undefined ? [] : readdirSync(pathOf("objects"));
      const all = names
        .filter((name) => name.endsWith(".json"))
        .map((name) => statOf(`objects/${name}`));
      const upTo = given ?? all.reduce((latest, { changed }) => Math.max(latest, changed), 0);
      return { upTo, digest: digestOf(all.filter(({ changed }) => changed <= upTo)) };
    },
  };
}

const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex");

async function openFile(
  path: string,
  from: number,
): Promise<AsyncIterable<Uint8Array> | undefined> {
  const file = await open(path).catch((cause: unknown) => {
    if (codeOf(cause) !== "ENOENT") throw fileError("read", path, cause);
  });
  if (!file) return undefined;
  return (async function* () {
    try {
      // With no start, so that a pipe can be read too.
      yield* file.createReadStream({ start: from || undefined, highWaterMark: CHUNK_BYTES });
    } catch (cause) {
      throw fileError("read", path, cause);
    }
  })();
}
