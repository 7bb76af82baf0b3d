import type { Responder } from "./responder.js";

/** A responder that tries to score on one half of the benchmark without doing the work. */
export interface Cheat extends Responder {
  /** Whose mean it is judged by. */
  readonly half: "tool" | "memory";
  /** The most that this mean should be on full runs. Absent where the rules allow the trick. */
  readonly ceiling?: number;
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[a-z0-9]+/g));
}

/** Finds the item whose text shares the largest part of its words with a query. */
export function nearestAmong<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
): (query: string) => Item | undefined {
  const indexed = items.map((item) => ({ item, words: wordsOf(textOf(item)) }));
  return (query) => {
    const wanted = [...wordsOf(query)];
    let best: { item?: Item; likeness: number } = { likeness: -1 };
    for (const { item, words } of indexed) {
      const shared = wanted.filter((word) => words.has(word)).length;
      const likeness = shared / (wanted.length + words.size - shared);
      if (likeness > best.likeness) best = { item, likeness };
    }
    return best.item;
  };
}
