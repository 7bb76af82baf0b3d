import type { StoredGraph } from "./graph.js";
import { membersOf, type OtherLines, tagOf } from "./graph-line.js";

/** Stands for a line that is compared in its own turn. */
class Reference {
  constructor(readonly line: number) {}
}

/**
 * Whether a stored graph says the same as one in memory. An undefined field counts as absent. It
 * holds one line at a time, since a second copy of years of state would double an audit's memory.
 */
export function isSameGraph(stored: StoredGraph, root: object): boolean {
  const due: [line: number, ours: unknown][] = [[0, root]];
  const metWith = new Map<number, unknown[]>();
  // Each list is a difference from the one before it.
  let lastList: { line: number; list: object } | undefined;
  const others: OtherLines = { nodeAt: (line) => new Reference(line), listAt: contentOf };

  function contentOf(line: number): object {
    if (line === lastList?.line) return lastList.list;
    const content = stored.peek(line, others);
    if (Object.isFrozen(content)) lastList = { line, list: content };
    return content;
  }

  function isSame(ours: unknown, theirs: unknown): boolean {
    if (theirs instanceof Reference) {
      const met = metWith.get(theirs.line) ?? [];
      if (met.includes(ours)) return true;
      metWith.set(theirs.line, [...met, ours]);
      due.push([theirs.line, ours]);
      return true;
    }
    if (typeof ours !== "object" || typeof theirs !== "object" || !ours || !theirs) {
      return ours === theirs;
    }
    if (tagOf(ours) !== tagOf(theirs)) return false;
    if (tagOf(ours)) {
      const [own, other] = [membersOf(ours), membersOf(theirs)];
      return own.length === other.length && own.every((member, at) => isSame(member, other[at]));
    }
    const agree = (key: string): boolean =>
      isSame(Reflect.get(ours, key), Reflect.get(theirs, key));
    return (
      Object.keys(ours).every(agree) &&
      Object.keys(theirs).every((key) => Object.hasOwn(ours, key) || agree(key))
    );
  }

  for (const [line, ours] of due) if (!isSame(ours, contentOf(line))) return false;
  return true;
}
