// One line of a stored graph.
//
// In a line an object stands for itself and an array is tagged: [] is undefined, [N] is what line N
// holds, ["a", …] an array, ["m", …] a Map, ["s", …] a Set, ["n", "Infinity"] an odd number, and
// ["f", BASE, LENGTH, CHANGES] a frozen list of JSON, as a difference from that in line BASE.
import { isRecord } from "@tallyproof/core/internal";

export type Encoded = readonly [tag?: string | number, ...members: unknown[]];

/** How a line's reader gets at the other lines. */
export interface OtherLines {
  /** What stands for a line that this one refers to. */
  nodeAt(line: number): object;
  /** The members of the list that this one is a difference from. */
  listAt(line: number): object;
}

export function emptyFor(tag: string): object {
  return tag === "m" ? new Map() : tag === "s" ? new Set() : [];
}

export function decode(value: unknown, others: OtherLines): unknown {
  if (isRecord(value)) {
    const fields = value as Record<string, unknown>;
    for (const key of Object.keys(fields)) fields[key] = decode(fields[key], others);
  }
  if (!Array.isArray(value)) return value;
  const [tag] = value as unknown as Encoded;
  if (tag === undefined) return undefined;
  if (typeof tag === "number") return others.nodeAt(tag);
  return tag === "n" ? Number(value[1]) : fill(emptyFor(tag), value, others);
}

type Difference = [tag: "f", base: number | null, length: number, changes: [unknown, unknown][]];

/** Puts what is encoded into an empty object or collection. */
export function fill(target: object, encoded: unknown, others: OtherLines): object {
  if (!Array.isArray(encoded)) {
    const fields = Object.getOwnPropertyDescriptors(decode(encoded, others));
    return Object.defineProperties(target, fields);
  }
  if (encoded[0] === "f") {
    const [, base, length, changes] = encoded as Difference;
    const members = base === null ? [] : [...(others.listAt(base) as unknown[])];
    const list = Object.assign(target as unknown[], members);
    for (const [at, member] of changes) list[Number(at)] = member;
    return Object.freeze(Object.assign(list, { length }));
  }
  for (let at = 1; at < encoded.length; at++) {
    const member = decode(encoded[at], others);
    if (target instanceof Map) target.set(member, decode(encoded[++at], others));
    else if (target instanceof Set) target.add(member);
    else (target as unknown[]).push(member);
  }
  return target;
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

export function encoder(lineOf: (node: object) => number | undefined): (node: object) => unknown {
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
