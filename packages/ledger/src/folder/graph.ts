// Writes plain objects, arrays, Maps and Sets, with their cycles, as lines of JSON. Whatever is
// shared or large gets a line of its own, which is parsed only when something touches it. So a
// reader pays for the few submissions and rounds that it looks at, not for years of them.
//
// In a line an object stands for itself and an array is tagged: [] is undefined, [N] is what line N
// holds, ["a", …] an array, ["m", …] a Map, ["s", …] a Set, ["n", "Infinity"] an odd number, and
// ["f", BASE, LENGTH, CHANGES] a frozen list of JSON, as a difference from that in line BASE.
import { decodeText, encodeText, InputError } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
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

type Encoded = readonly [tag?: string | number, ...members: unknown[]];

/** A graph in memory, with the lines that it was read from. */
export class StoredGraph {
  readonly #bytes: Uint8Array;
  readonly #header: Header;
  readonly #starts: number[] = [];
  /** By line. Until it is touched, each is a stand-in. */
  readonly #nodes = new Map<number, object>();
  readonly #lineOf = new Map<object, number>();
  readonly #touched = new Set<object>();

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
    return reading(() => this.#decode(this.#parse(0)));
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

  #decode(value: unknown): unknown {
    if (isRecord(value)) {
      const fields = value as Record<string, unknown>;
      for (const key of Object.keys(fields)) fields[key] = this.#decode(fields[key]);
    }
    if (!Array.isArray(value)) return value;
    const [tag] = value as unknown as Encoded;
    if (tag === undefined) return undefined;
    if (typeof tag === "number") return this.#node(tag);
    return tag === "n" ? Number(value[1]) : this.#fill(emptyFor(tag), value);
  }

  #fill(target: object, encoded: unknown): object {
    if (!Array.isArray(encoded)) {
      return Object.defineProperties(
        target,
        Object.getOwnPropertyDescriptors(this.#decode(encoded)),
      );
    }
    if (encoded[0] === "f") {
      const [, base, length, changes] = encoded as [
        string,
        number | null,
        number,
        [unknown, unknown][],
      ];
      const list = Object.assign(target as unknown[], base === null ? [] : this.#node(base));
      for (const [at, member] of changes) list[Number(at)] = member;
      return Object.freeze(Object.assign(list, { length }));
    }
    for (let at = 1; at < encoded.length; at++) {
      const member = this.#decode(encoded[at]);
      if (target instanceof Map) target.set(member, this.#decode(encoded[++at]));
      else if (target instanceof Set) target.add(member);
      else (target as unknown[]).push(member);
    }
    return target;
  }

  /** A stand-in for what a line holds, which reads the line when it is first touched. */
  #node(line: number): object {
    const known = this.#nodes.get(line);
    if (known) return known;
    const start = this.#starts[line] ?? 0;
    const isTagged = this.#bytes[start] === "[".charCodeAt(0);
    const target = isTagged ? emptyFor(String.fromCharCode(this.#bytes[start + 2] ?? 0)) : {};
    const node: object = standIn(target, () => {
      this.#touched.add(node);
      reading(() => this.#fill(target, this.#parse(line)));
    });
    this.#nodes.set(line, node);
    this.#lineOf.set(node, line);
    return node;
  }
}

function emptyFor(tag: string): object {
  return tag === "m" ? new Map() : tag === "s" ? new Set() : [];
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

/** A collection's members in order, a Map's keys among them, or an object's values. */
export function membersOf(value: object): readonly unknown[] {
  if (value instanceof Map) return [...(value as Map<unknown, unknown>)].flat();
  if (Array.isArray(value)) return value;
  return value instanceof Set ? [...(value as Set<unknown>)] : Object.values(value);
}

/** The tag of a collection. Any other object has none. */
export function tagOf(value: object): string | undefined {
  if (Array.isArray(value)) return "a";
  return value instanceof Map ? "m" : value instanceof Set ? "s" : undefined;
}

function encoder(lineOf: (node: object) => number | undefined): (node: object) => unknown {
  function member(value: unknown): unknown {
    if (value === undefined) return [];
    if (typeof value === "number" && !Number.isFinite(value)) return ["n", String(value)];
    if (typeof value === "function") throw new TypeError("A ledger's state must be plain data.");
    if (typeof value !== "object" || value === null) return value;
    const line = lineOf(value);
    return line === undefined ? content(value) : [line];
  }
  function content(node: object): unknown {
    const tag = tagOf(node);
    if (tag) return [tag, ...membersOf(node).map(member)];
    return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, member(value)]));
  }
  return content;
}
