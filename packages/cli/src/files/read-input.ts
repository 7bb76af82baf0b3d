import { createReadStream } from "node:fs";
import { gunzipSync } from "node:zlib";
import { type FileFormat, InputError, MAX_INPUT_BYTES, messageOf } from "@tallyproof/core";
import { fileError } from "@tallyproof/sandbox/internal";

/** Reads a file that the user named, unzipping it if it is gzipped. */
export async function readInput(path: string): Promise<Uint8Array> {
  // As a stream, because a pipe has no size to check beforehand.
  const bytes = await collectBytes(createReadStream(path, { highWaterMark: 1 << 20 }), path).catch(
    (cause: unknown) => Promise.reject(fileError("read", path, cause)),
  );
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? unzip(bytes, path) : bytes;
}

/** Joins a stream's chunks, and gives up as soon as they pass the limit on input. */
export async function collectBytes(
  stream: AsyncIterable<Uint8Array>,
  source: string,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > MAX_INPUT_BYTES) throw tooLarge(source);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads and checks a file of one of our formats. */
export async function readFormat<Value>(format: FileFormat<Value>, path: string): Promise<Value> {
  return format.parse(await readInput(path), path);
}

function unzip(bytes: Uint8Array, path: string): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_INPUT_BYTES });
  } catch (cause) {
    if (cause instanceof RangeError) throw tooLarge(path);
    const problem = `is a cut-off or damaged gzip file (${messageOf(cause)})`;
    throw new InputError("CUT_OFF", `${path} ${problem}. Copy it again.`, { cause });
  }
}

function tooLarge(path: string): InputError {
  return new InputError("TOO_LARGE", `${path} holds more than the limit of 256 MiB.`);
}
