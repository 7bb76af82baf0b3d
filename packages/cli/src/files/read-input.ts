import { createReadStream } from "node:fs";
import { gunzipSync } from "node:zlib";
import { type FileFormat, InputError, MAX_INPUT_BYTES, messageOf } from "@tallyproof/core";
import { fileError } from "./file-error.js";

/** Reads a file that the user named, unzipping it if it is gzipped. */
export async function readInput(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    // As a stream, because a pipe has no size to check beforehand.
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
      length += (chunk as Buffer).length;
      if (length > MAX_INPUT_BYTES) throw tooLarge(path);
      chunks.push(chunk as Buffer);
    }
  } catch (cause) {
    throw fileError("read", path, cause);
  }
  const bytes = Buffer.concat(chunks);
  return bytes[0] === 0x1f && bytes[1] === 0x8b ? unzip(bytes, path) : bytes;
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
