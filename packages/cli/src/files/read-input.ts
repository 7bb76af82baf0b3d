import { once } from "node:events";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { type FileFormat, InputError } from "@tallyproof/core";
import { isRecord, messageOf } from "@tallyproof/core/internal";
import { collectBytes } from "@tallyproof/ledger/internal";
import { fileError } from "@tallyproof/sandbox/internal";

/** The bytes of a file that the user named, a piece at a time, unzipped if it is gzipped. */
export async function* streamInput(path: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const file = createReadStream(path, { highWaterMark: 1 << 20, signal });
  try {
    await once(file, "readable");
    const start = file.read(2) as Buffer | null;
    if (!start) return;
    file.unshift(start);
    const isZipped = start[0] === 0x1f && start[1] === 0x8b;
    // An error in either stream reaches the reader of the last.
    yield* isZipped ? pipeline(file, createGunzip({ chunkSize: 1 << 20 }), () => undefined) : file;
  } catch (cause) {
    signal?.throwIfAborted();
    if (!isRecord(cause) || !String(cause.code).startsWith("Z_"))
      throw fileError("read", path, cause);
    const problem = `is a cut-off or damaged gzip file (${messageOf(cause)})`;
    throw new InputError("CUT_OFF", `${path} ${problem}. Copy it again.`, { cause });
  } finally {
    file.destroy();
  }
}

/** Reads a whole file that the user named. As a stream, because a pipe has no size to check. */
export function readInput(path: string): Promise<Uint8Array> {
  return collectBytes(streamInput(path), path);
}

/** Reads and checks a file of one of our formats. */
export async function readFormat<Value>(format: FileFormat<Value>, path: string): Promise<Value> {
  return format.parse(await readInput(path), path);
}
