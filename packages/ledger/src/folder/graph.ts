// Writes plain objects, arrays, Maps and Sets, with their cycles, as lines of JSON. Whatever is
// shared or large gets a line of its own, which is parsed only when something touches it. So a
// reader pays for the few submissions and rounds that it looks at, not for years of them.
import { decodeText, encodeText, InputError } from "@tallyproof/core";
import {
  decode,
  emptyFor,
  type Encoded,
  encoder,
  fill,
  membersOf,
  type OtherLines,
} from "./graph-line.js";
import { standIn } from "./stand-in.js";

/** A collection with more members gets a line, and so does each object in it. */
const LARGE = 64;
/** After so many differences in a row, a list is written whole. */
const MAX_DIFFERENCES = 256;

interface Header {
  /** Of each line, in bytes. The first is the root's. */
  readonly lengths: readonly number[];
  /** The line of the last frozen list, and how many differences lead up to it. */
  readonly lastList?: readonly [line: number, depth: number];
}

/** A graph in memory, with the lines that it was read from. */
export class StoredGraph {
  readonly #bytes: Uint8Array;
  readonly #header: Header;
  readonly #starts: number[] = [];
  /** By line. Until it is touched, each is a stand-in. */
  readonly #nodes = new Map<number, object>();
  readonly #lineOf = new Map<object, number>();
  readonly #touched = new Set<object>();
  readonly #standIns: OtherLines = {
    nodeAt: (line) => this.#node(line),
    listAt: (line) => this.#node(line),
  };

  /** @throws {@link InputError} `DAMAGED_CHECKPOINT`, also later from any part of `root`. */
  constructor(bytes: Uint8Array = encodeText('{"lengths":[]}\n')) {
    this.#bytes = bytes;
    let start = bytes.indexOf(10) + 1;
    this.#header = reading(() => JSON.parse(decodeText(bytes.subarray(0, start))) as Header);
    reading(() => {
      this.#starts.push(start);
      for (const length of this.#header.lengths) this.#starts.push((start += length));
      if (start !== bytes.length) throw new RangeError("The lines do not fill the file.");
    });
  }

  /** Reads the value that was written. */
  root(): unknown {
    return reading(() => decode(this.#parse(0), this.#standIns));
  }

  /** What one line holds, read anew and not kept. */
  peek(line: number, others: OtherLines): object {
    return reading(() => fill(this.#emptyAt(line), this.#parse(line), others));
  }

  /** The pieces of a file that holds `root`. Lines that nothing has touched are not looked at. */
  write(root: object): Uint8Array[] {
    const known = Math.max(1, this.#header.lengths.length);
    const changed = [...this.#touched].filter((node) => !isFrozenList(node));
    const added = this.#needLines([root, ...changed]);
    const addedLines = new Map(added.map((node, place) => [node, known + place]));
    const lineOf = (node: object): number | undefined =>
      this.#lineOf.get(node) ?? addedLines.get(node);
    const encode = encoder(lineOf);

    let { lastList } = this.#header;
    let base = lastList ? (this.#node(lastList[0]) as readonly unknown[]) : [];
    function encodeList(list: readonly unknown[], line: number): Encoded {
      const from = lastList && lastList[1] < MAX_DIFFERENCES ? lastList : undefined;
      const changes = [...list.entries()].filter(([at, member]) => !from || member !== base[at]);
      [base, lastList] = [list, [line, from ? from[1] + 1 : 0]];
      return ["f", from?.[0] ?? null, list.length, changes];
    }

    const pieces: Uint8Array[] = [];
    const lengths = [...this.#header.lengths];
    const fresh: [number, object][] = [[0, root]];
    for (const node of [...changed, ...added]) fresh.push([lineOf(node) ?? 0, node]);
    let copied = 0;
    const copyUpTo = (line: number): void => {
      const end = Math.min(line, this.#header.lengths.length);
      if (copied < end) pieces.push(this.#bytes.subarray(this.#starts[copied], this.#starts[end]));
      copied = line + 1;
    };
    for (const [line, node] of fresh.sort(([a], [b]) => a - b)) {
      copyUpTo(line);
      const text = JSON.stringify(isFrozenList(node) ? encodeList(node, line) : encode(node));
      const bytes = encodeText(`${text}\n`);
      pieces.push(bytes);
      lengths[line] = bytes.length;
    }
    copyUpTo(Infinity);
    pieces.unshift(encodeText(`${JSON.stringify({ lengths, lastList })}\n`));
    return pieces;
  }

  /** What can be reached from `nodes`, has no line yet and needs one, in the order met. */
  #needLines(nodes: readonly object[]): object[] {
    const needsLine = new Map<object, boolean>();
    const queue = [...nodes];
    for (const node of queue) {
      const members = membersOf(node);
      for (const member of members) {
        if (typeof member !== "object" || member === null || this.#lineOf.has(member)) continue;
        const isShared = needsLine.has(member);
        const isLarge = members.length > LARGE || sizeOf(member) > LARGE;
        needsLine.set(member, isShared || isLarge || isFrozenList(member));
        if (!isShared && !isFrozenList(member)) queue.push(member);
      }
    }
    return [...needsLine.keys()].filter((node) => needsLine.get(node));
  }

  #parse(line: number): unknown {
    const [start, end] = [this.#starts[line], this.#starts[line + 1]];
    if (end === undefined) throw new RangeError(`There is no line ${line}.`);
    return JSON.parse(decodeText(this.#bytes.subarray(start, end)));
  }

  #emptyAt(line: number): object {
    const start = this.#starts[line] ?? 0;
    const isTagged = this.#bytes[start] === "[".charCodeAt(0);
    return isTagged ? emptyFor(String.fromCharCode(this.#bytes[start + 2] ?? 0)) : {};
  }

  /** A stand-in for what a line holds, which reads the line when it is first touched. */
  #node(line: number): object {
    const known = this.#nodes.get(line);
    if (known) return known;
    const target = this.#emptyAt(line);
    const node: object = standIn(target, () => {
      this.#touched.add(node);
      reading(() => fill(target, this.#parse(line), this.#standIns));
    });
    this.#nodes.set(line, node);
    this.#lineOf.set(node, line);
    return node;
  }
}

function reading<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new InputError("DAMAGED_CHECKPOINT", "The checkpoint cannot be read.", { cause });
  }
}

function isFrozenList(value: object): value is readonly unknown[] {
  return Array.isArray(value) && Object.isFrozen(value);
}

function sizeOf(value: object): number {
  if (value instanceof Map || value instanceof Set) return value.size;
  return Array.isArray(value) ? value.length : 0;
}
