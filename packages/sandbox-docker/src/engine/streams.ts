import { PassThrough, type Readable } from "node:stream";

const HEADER_BYTES = 8;
const STDERR = 2;

/** A process's output. */
export interface Output {
  readonly stdout: Readable;
  readonly stderr: Readable;
}

/**
 * Splits the engine's framed stream: a byte for the stream, three of padding, a length, the data.
 * Both outputs end when `source` closes, and both must be read.
 */
export function splitOutput(source: Readable): Output {
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  let pending: Buffer = Buffer.alloc(0);
  source.on("data", (chunk: Buffer) => {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + pending.readUInt32BE(4);
      if (pending.length < end) return;
      (pending[0] === STDERR ? stderr : stdout).write(pending.subarray(HEADER_BYTES, end));
      pending = pending.subarray(end);
    }
  });
  source.on("close", () => {
    stdout.end();
    stderr.end();
  });
  return { stdout, stderr };
}

/** One line of the progress of a build or a pull. */
export interface Progress {
  readonly stream?: string;
  readonly errorDetail?: { readonly message: string };
}

/** Parses the JSON Lines in which the engine reports progress. */
export async function* readProgress(body: AsyncIterable<Buffer>): AsyncGenerator<Progress> {
  const decoder = new TextDecoder();
  let pending = "";
  for await (const chunk of body) {
    const lines = (pending + decoder.decode(chunk, { stream: true })).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) if (line.trim() !== "") yield JSON.parse(line) as Progress;
  }
}
