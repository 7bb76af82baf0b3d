import { PassThrough, type Readable } from "node:stream";
import { SIGN_BYTES } from "./script.js";

/**
 * Separates a command's output from the signs that our script prints among it, each after `mark`.
 * The output ends when `source` closes.
 */
export function splitSigns(
  source: Readable,
  mark: string,
  onSign: (sign: string) => void,
): Readable {
  const output = new PassThrough();
  const marker = Buffer.from(mark);
  let held: Buffer = Buffer.alloc(0);
  source.on("data", (chunk: Buffer) => {
    let rest = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    let at = rest.indexOf(marker);
    for (; at >= 0 && at + marker.length + SIGN_BYTES <= rest.length; at = rest.indexOf(marker)) {
      const signAt = at + marker.length;
      output.write(rest.subarray(0, at));
      onSign(rest.toString("latin1", signAt, signAt + SIGN_BYTES));
      rest = rest.subarray(signAt + SIGN_BYTES);
    }
    if (at < 0) at = startOfPartial(rest, marker);
    output.write(rest.subarray(0, at));
    held = rest.subarray(at);
  });
  source.on("close", () => output.end(held));
  return output;
}

/** Where the end of `bytes` could be the start of `marker`, whose first byte occurs only once in it. */
function startOfPartial(bytes: Buffer, marker: Buffer): number {
  const at = bytes.lastIndexOf(marker.subarray(0, 1));
  const isPartial = at >= 0 && marker.subarray(0, bytes.length - at).equals(bytes.subarray(at));
  return isPartial ? at : bytes.length;
}
