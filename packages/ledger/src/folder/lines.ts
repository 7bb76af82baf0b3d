import { decodeText, encodeText } from "@tallyproof/core";
import { MAX_LINE_LENGTH } from "../records/segment.js";
import { type Chunks, collectBytes, isGzipped, joinBytes, unzipped } from "./bytes.js";

/** One line of a file that is not blank. */
export interface Line {
  readonly text: string;
  /** A byte at or before its start, from which reading meets it again. */
  readonly offset: number;
  readonly ended: boolean;
}

const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

/** The lines of a file, of which `chunks` begin at byte `from`. One past the limit is the last. */
export async function* linesOf(chunks: Chunks, from: number, name: string): AsyncIterable<Line> {
  const pieces = (async function* () {
    yield* chunks;
  })();
  try {
    const { value: first } = await pieces.next();
    if (!first) return;
    const all = (async function* () {
      yield first;
      yield* pieces;
    })();
    if (from > 0 || !(isGzipped(first) || isUtf16(first))) {
      yield* splitLines(all, from);
      return;
    }
    // Someone has saved it in another form, in which lines have no offsets.
    const text = decodeText(await unzipped(await collectBytes(all, name), name), { lossy: true });
    for await (const line of splitLines([encodeText(text)], 0)) yield { ...line, offset: 0 };
  } finally {
    await pieces.return();
  }
}

const isUtf16 = ([first = 0, second = 0]: Uint8Array): boolean => first + second === 0xff + 0xfe;

async function* splitLines(chunks: Chunks, from: number): AsyncIterable<Line> {
  let pending: Uint8Array[] = [];
  let [offset, read] = [from, from];
  const textOf = (): string => decodeText(joinBytes(pending), { lossy: true });
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = lineEnd(chunk, 0); end < chunk.length; end = lineEnd(chunk, start)) {
      if (end > start) pending.push(chunk.subarray(start, end));
      const text = pending.length > 0 ? textOf() : "";
      if (text.trim() !== "") yield { text, offset, ended: true };
      start = end + 1;
      offset = read + start;
      pending = [];
    }
    pending.push(chunk.subarray(start));
    read += chunk.length;
    // A character has at most three bytes for each of its units.
    if (read - offset > 3 * MAX_LINE_LENGTH + 3) {
      yield { text: textOf(), offset, ended: true };
      return;
    }
  }
  const text = textOf();
  if (text.trim() !== "") yield { text, offset, ended: false };
}

function lineEnd(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== CARRIAGE_RETURN) at++;
  return at;
}
