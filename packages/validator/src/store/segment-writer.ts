import { appendFile, mkdir, open, readdir, stat, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sha256 } from "@tallyproof/core";
import { continuationLine, type LinePlace, segmentPath } from "@tallyproof/ledger/internal";
import { readIfThere } from "./disk.js";

/** Appends lines to a ledger's segments. */
export interface SegmentWriter {
  /** The last segment that holds anything. */
  readonly lastFilled: number;
  /** Resolves to where the line went, once it would survive a power cut. */
  append(line: string): Promise<LinePlace>;
}

const sizeOf = async (path: string): Promise<number> =>
  (await stat(path).catch(() => undefined))?.size ?? 0;

async function lastFilledSegment(folder: string): Promise<number> {
  const names = await readdir(dirname(join(folder, segmentPath(2)))).catch(() => []);
  const numbers = names.flatMap((name) => /^\d+(?=\.jsonl$)/.exec(name) ?? []).map(Number);
  for (const segment of numbers.sort((a, b) => b - a)) {
    if ((await sizeOf(join(folder, segmentPath(segment)))) > 0) return segment;
  }
  return 1;
}

/** @param segmentBytes A segment that has reached this size is ended before the next line. */
export async function openSegmentWriter(
  folder: string,
  segmentBytes: number,
): Promise<SegmentWriter> {
  const pathOf = (number: number): string => join(folder, segmentPath(number));
  const lastFilled = await lastFilledSegment(folder);
  const last = await readIfThere(pathOf(lastFilled));
  const isEnded = last?.subarray(-256).includes(continuationLine(lastFilled));
  let [segment, size] = isEnded ? [lastFilled + 1, 0] : [lastFilled, last?.length ?? 0];

  async function beginNext(): Promise<void> {
    // First the new file, so that a kill never leaves a segment that names a missing one.
    const next = pathOf(segment + 1);
    await mkdir(dirname(next), { recursive: true });
    await appendFile(next, "", { flush: true });
    for (const path of [dirname(next), folder]) await flushFolder(path);
    await appendFile(pathOf(segment), `${continuationLine(segment)}\n`, { flush: true });
    [segment, size] = [segment + 1, 0];
  }

  return {
    lastFilled,
    async append(line) {
      if (size >= segmentBytes) await beginNext();
      await appendFile(pathOf(segment), line, { flush: true });
      const offset = size;
      size += Buffer.byteLength(line);
      return { segment, offset };
    },
  };
}

async function flushFolder(path: string): Promise<void> {
  // Windows cannot open a folder, and needs no flush of one.
  if (process.platform === "win32") return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/**
 * Ends a last line that lacks only its newline, or moves a torn one to a file of its own and
 * returns that file's path. Damage of any other kind is for reading to report, and stays as it is.
 */
export async function mendLastLine(
  folder: string,
  howItEnds: () => Promise<{ readonly tornLine?: string; readonly error?: unknown }>,
): Promise<string | undefined> {
  const path = join(folder, segmentPath(await lastFilledSegment(folder)));
  const bytes = await readIfThere(path);
  if (!bytes) return undefined;
  const lineStart = bytes.lastIndexOf("\n") + 1;
  if (lineStart === bytes.length) return undefined;

  const { tornLine, error } = await howItEnds();
  if (error) return undefined;
  if (tornLine === undefined) {
    await appendFile(path, "\n", { flush: true });
    return undefined;
  }
  const torn = bytes.subarray(lineStart);
  const aside = `${path}.torn-${sha256(torn).slice(0, 8)}`;
  await writeFile(aside, torn, { flush: true });
  await truncate(path, lineStart);
  return aside;
}
