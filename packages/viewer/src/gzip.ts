import { InputError, MAX_INPUT_BYTES } from "@tallyproof/core";

function streamOf(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([bytes.slice()]).stream();
}

/** The refusal of a file that is over the limit on input. */
export function tooLarge(path: string): InputError {
  return new InputError("TOO_LARGE", `${path} holds more than the limit of 256 MiB.`);
}

export async function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  const zipped = streamOf(bytes).pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(zipped).arrayBuffer());
}

export function isGzipped(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Unzips bytes if they are gzipped, and gives up as soon as they pass the limit on input. */
export async function unzipped(bytes: Uint8Array, path: string): Promise<Uint8Array> {
  if (!isGzipped(bytes)) return bytes;
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > MAX_INPUT_BYTES) throw tooLarge(path);
      controller.enqueue(chunk);
    },
  });
  const stream = streamOf(bytes).pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    // Browsers hide the stream's own error behind one of theirs.
    if (length > MAX_INPUT_BYTES) throw tooLarge(path);
    const message = `${path} is a cut-off or damaged gzip file. Copy it again.`;
    throw new InputError("CUT_OFF", message, { cause });
  }
}
