import { InputError, MAX_INPUT_BYTES } from "@tallyproof/core";

// Node and every browser have this, but the ECMAScript types do not.
declare const DecompressionStream: new (format: "gzip") => {
  readonly writable: {
    getWriter(): { write(bytes: Uint8Array): Promise<void>; close(): Promise<void> };
  };
  readonly readable: { getReader(): ChunkReader };
};

interface ChunkReader {
  read(): Promise<{ readonly value?: Uint8Array }>;
}

/** A file's bytes, in as many pieces as its source likes. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const [only, second] = chunks;
  if (only && !second) return only;
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

/** Joins a stream's chunks, and gives up as soon as they pass the limit. */
export async function collectBytes(
  stream: Chunks,
  source: string,
  limit = MAX_INPUT_BYTES,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > limit) throw tooLarge(source, limit);
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}

/** The refusal of a file that is over a limit of whole mebibytes. */
export function tooLarge(source: string, limit = MAX_INPUT_BYTES): InputError {
  return new InputError("TOO_LARGE", `${source} holds more than the limit of ${limit >> 20} MiB.`);
}

export function isGzipped(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/**
 * Unzips bytes if they are gzipped.
 *
 * @throws {@link InputError} `CUT_OFF`, or `TOO_LARGE` as soon as they pass the limit.
 */
export async function unzipped(
  bytes: Uint8Array,
  source: string,
  limit = MAX_INPUT_BYTES,
): Promise<Uint8Array> {
  if (!isGzipped(bytes)) return bytes;
  try {
    return await collectBytes(inflate(bytes), source, limit);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const message = `${source} is a cut-off or damaged gzip file. Copy it again.`;
    throw new InputError("CUT_OFF", message, { cause });
  }
}

// A stream may inflate all that it is handed before it is asked for any, so it is handed little.
const INFLATED_AT_ONCE = 16_384;

async function* inflate(bytes: Uint8Array): AsyncIterable<Uint8Array> {
  const { writable, readable } = new DecompressionStream("gzip");
  const [writer, reader] = [writable.getWriter(), readable.getReader()];
  async function feed(): Promise<void> {
    for (let at = 0; at < bytes.length; at += INFLATED_AT_ONCE) {
      await writer.write(bytes.subarray(at, at + INFLATED_AT_ONCE));
    }
    await writer.close();
  }
  // Whatever fails the writing fails the reading too.
  feed().catch(() => undefined);
  for (let { value } = await reader.read(); value; { value } = await reader.read()) yield value;
}
