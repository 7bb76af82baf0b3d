import { posix } from "node:path";
import { InputError } from "@tallyproof/core";
import type { Entry } from "./entry.js";

/** As on Linux. */
const MAX_HOPS = 40;

/**
 * Reads links as copies of what they lead to. They are followed among `entries` alone, never on the
 * disk, so they cannot bring in anything else.
 *
 * @returns A function that yields the files that a link stands for: none if it leads out of the
 *   submission, to something left out, or in a circle.
 */
export function linkReader(
  entries: readonly Entry[],
  maxSteps: number,
): (link: Entry) => Generator<Entry> {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const children = new Map<string, Set<string>>();
  for (const entry of entries) {
    for (let path = entry.path; path !== "."; path = posix.dirname(path)) {
      const folder = posix.dirname(path);
      const isKnown = children.has(folder);
      children.set(folder, (children.get(folder) ?? new Set<string>()).add(path));
      if (isKnown) break;
    }
  }
  let steps = 0;
  function step(): void {
    if (++steps <= maxSteps) return;
    throw new InputError("TOO_COMPLEX", "The submission has too many links. Copy the files.");
  }

  /** The path with every link on it followed. */
  function resolve(path: string): string | undefined {
    const ahead = path.split("/").reverse();
    let [reached, hops] = [".", 0];
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      step();
      const next = posix.join(reached, name);
      const target = byPath.get(next)?.target;
      if (!byPath.has(next) && !children.has(next)) return undefined;
      if (target === undefined) reached = next;
      else if (++hops > MAX_HOPS) return undefined;
      else ahead.push(...target.split("/").reverse());
    }
    return reached;
  }

  function* filesAt(path: string, knownAs: string, within: readonly string[]): Generator<Entry> {
    const real = resolve(path);
    if (real === undefined || within.includes(real)) return;
    const file = byPath.get(real);
    if (file) yield { ...file, path: knownAs };
    for (const child of children.get(real) ?? []) {
      yield* filesAt(child, `${knownAs}/${posix.basename(child)}`, [...within, real]);
    }
  }

  return ({ path }) => {
    const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
    return filesAt(path, path, [".", ...folders]);
  };
}
