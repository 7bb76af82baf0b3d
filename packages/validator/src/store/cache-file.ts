import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { hasEveryPart, type Reading, STATE_LAYOUT, StoredGraph } from "@tallyproof/ledger/internal";
import writeFileAtomic from "write-file-atomic";

// The file is a checksum of all the rest, a line with the label, and a stored graph.
const CHECKSUM_LENGTH = 8;
const checksumText = (sum: number): string => sum.toString(16).padStart(CHECKSUM_LENGTH, "0");

/** What a cache holds, and the label that says when it may be used. */
export interface Cached<Root extends Reading, Label> {
  readonly root: Root;
  readonly graph: StoredGraph;
  readonly label: Label;
}

/** What was stored at `path`, unless it is absent, damaged or of another release's layout. */
export async function readCache<Root extends Reading, Label>(
  path: string,
): Promise<Cached<Root, Label> | undefined> {
  const bytes = await readFile(path).catch(() => undefined);
  if (!bytes) return undefined;
  const content = bytes.subarray(CHECKSUM_LENGTH);
  const isWhole = bytes.toString("latin1", 0, CHECKSUM_LENGTH) === checksumText(crc32(content));
  const graphStart = content.indexOf("\n") + 1;
  if (!isWhole || graphStart === 0) return undefined;
  const [layout, label] = JSON.parse(content.toString("utf8", 0, graphStart)) as [number, Label];
  if (layout !== STATE_LAYOUT) return undefined;
  const graph = new StoredGraph(content.subarray(graphStart));
  const root = graph.root() as Root;
  return hasEveryPart(root.state) ? { root, graph, label } : undefined;
}

/** Stores the pieces that `StoredGraph.write` gave. The checksum stands in for flushing them. */
export async function writeCache(
  path: string,
  label: object,
  graph: readonly Uint8Array[],
): Promise<void> {
  const start = `${checksumText(0)}${JSON.stringify([STATE_LAYOUT, label])}\n`;
  const bytes = Buffer.concat([Buffer.from(start), ...graph]);
  bytes.write(checksumText(crc32(bytes.subarray(CHECKSUM_LENGTH))));
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, bytes, { mode: 0o600, fsync: false });
}

// Saving costs time in proportion to the whole ledger, so a process that stays rests in between.
const REST_FOR_EACH_MS_OF_SAVING = 50;
const LONGEST_REST_MS = 300_000;

/** Returns a function that does a save, unless the last one was too recent and it is not forced. */
export function pacedSaving(): (save: () => Promise<void>, force?: boolean) => Promise<void> {
  let notBefore = 0;
  return async (save, force = false) => {
    const start = performance.now();
    if (start < notBefore && !force) return;
    await save();
    const end = performance.now();
    notBefore = end + Math.min(REST_FOR_EACH_MS_OF_SAVING * (end - start), LONGEST_REST_MS);
  };
}
