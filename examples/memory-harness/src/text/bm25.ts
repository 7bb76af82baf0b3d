// The usual constants: how soon a repeated term stops counting, and how much length matters.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.5;

export interface Match<Item> {
  readonly item: Item;
  readonly score: number;
  /** The terms of the query that it holds. */
  readonly matched: readonly string[];
}

/** An inverted index, ranked by Okapi BM25. */
export class Bm25<Item> {
  readonly #counts = new Map<string, Map<Item, number>>();
  readonly #terms = new Map<Item, readonly string[]>();
  #totalLength = 0;

  add(item: Item, terms: readonly string[]): void {
    this.#terms.set(item, terms);
    this.#totalLength += terms.length;
    for (const term of terms) {
      const counts = this.#counts.get(term) ?? new Map<Item, number>();
      this.#counts.set(term, counts.set(item, (counts.get(item) ?? 0) + 1));
    }
  }

  remove(item: Item): void {
    const terms = this.#terms.get(item) ?? [];
    this.#terms.delete(item);
    this.#totalLength -= terms.length;
    for (const term of terms) this.#counts.get(term)?.delete(item);
  }

  /** How much a term tells: the fewer items hold it, the more. */
  rarity(term: string): number {
    const holders = this.#counts.get(term)?.size ?? 0;
    return Math.log(1 + (this.#terms.size - holders + 0.5) / (holders + 0.5));
  }

  /** Every item that holds a term of the query, best first. */
  search(query: readonly string[]): Match<Item>[] {
    const meanLength = this.#totalLength / this.#terms.size;
    const matches = new Map<Item, Match<Item>>();
    for (const term of new Set(query)) {
      for (const [item, count] of this.#counts.get(term) ?? []) {
        const length = (this.#terms.get(item)?.length ?? 0) / meanLength;
        const damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length);
        const gain = (this.rarity(term) * count * (SATURATION + 1)) / (count + damping);
        const { score = 0, matched = [] } = matches.get(item) ?? {};
        matches.set(item, { item, score: score + gain, matched: [...matched, term] });
      }
    }
    return [...matches.values()].sort((a, b) => b.score - a.score);
  }
}
