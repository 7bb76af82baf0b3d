import { gunzipSync, gzipSync } from "node:zlib";
import { InputError, MAX_INPUT_BYTES } from "@tallyproof/core";
import { isGzipped, tooLarge } from "@tallyproof/ledger/internal";

/** A smaller object would save a block or two of the disk, and is more useful as plain text. */
const SMALLEST_ZIPPED = 16_384;

/** An object as it is stored. */
export function zipIfLarge(text: string): string | Buffer {
  return text.length < SMALLEST_ZIPPED ? text : gzipSync(text);
}

/**
 * Unzips bytes if they are gzipped.
 *
 * @throws {@link InputError} `CUT_OFF`, or `TOO_LARGE` as soon as they pass the limit on input.
 */
export function unzipIfZipped(bytes: Uint8Array, source: string): Uint8Array {
  if (!isGzipped(bytes)) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_INPUT_BYTES });
  } catch (cause) {
    if (cause instanceof RangeError) throw tooLarge(source);
    const message = `${source} is a cut-off or damaged gzip file. Copy it again.`;
    throw new InputError("CUT_OFF", message, { cause });
  }
}
