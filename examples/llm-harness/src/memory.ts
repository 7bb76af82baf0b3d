import MiniSearch from "minisearch";

/** One past exchange, as `/seed` sends it. */
export interface Pair {
  readonly pair_id: string;
  readonly session_id?: string;
  readonly timestamp: string;
  readonly prompt: string;
  readonly response: string;
}

export interface Subject {
  readonly id: string;
  readonly subject_text: string;
  readonly description_text: string;
}

/** The body of `POST /seed`. */
export interface Seed {
  readonly user_id: string;
  readonly pairs?: readonly Pair[];
  readonly subjects?: readonly Subject[];
  readonly links?: readonly { readonly subject_id: string; readonly pair_id: string }[];
}

/** A search gives no more text than this, so that long exchanges leave room in the context. */
const MAX_CHARACTERS = 8000;
/** A match that scores under this share of the best only distracts the model. */
const WEAKEST_MATCH = 0.3;
const STOP_WORDS = new Set(
  `a about an and are as at be can did do does for from had has have how i in is it me my of on or
  please s that the there this to up was what when where which who with you your`.split(/\s+/),
);
const searchOptions = {
  prefix: (term: string) => term.length > 3,
  fuzzy: 0.15,
  processTerm: (term: string) => (STOP_WORDS.has(term.toLowerCase()) ? null : term.toLowerCase()),
};

/** One user's past conversations, searched with BM25. */
export class Memory {
  /** When the user last spoke. A dataset has its own calendar, so this stands in for "now". */
  latestTime = new Date(0).toISOString();

  readonly #pairs = new Map<string, Pair>();
  readonly #subjects = new Map<string, Subject>();
  readonly #links = new Set<string>();
  readonly #pairIndex = new MiniSearch<Pair>({
    idField: "pair_id",
    fields: ["prompt", "response"],
    searchOptions,
  });
  readonly #subjectIndex = new MiniSearch<Subject>({
    fields: ["subject_text", "description_text"],
    searchOptions,
  });

  seed({ pairs = [], subjects = [], links = [] }: Seed): void {
    for (const pair of pairs) this.put(pair);
    for (const subject of subjects) {
      if (this.#subjects.has(subject.id)) this.#subjectIndex.discard(subject.id);
      this.#subjects.set(subject.id, subject);
      this.#subjectIndex.add(subject);
    }
    for (const { subject_id, pair_id } of links) this.#links.add(`${subject_id} ${pair_id}`);
  }

  /** Adds a pair, or replaces the one with its id. */
  put(pair: Pair): void {
    this.delete(pair.pair_id);
    this.#pairs.set(pair.pair_id, pair);
    this.#pairIndex.add(pair);
    if (Date.parse(pair.timestamp) > Date.parse(this.latestTime)) this.latestTime = pair.timestamp;
  }

  delete(pairId: string): void {
    if (this.#pairs.delete(pairId)) this.#pairIndex.discard(pairId);
  }

  fetch(pairIds: readonly string[]): Pair[] {
    return pairIds.flatMap((id) => this.#pairs.get(id) ?? []);
  }

  /** The best matches, oldest first, so that the model reads a correction after what it corrects. */
  search(query: string, limit: number, subjectId?: string): Pair[] {
    const hits = this.#pairIndex
      .search(query)
      .filter(({ id }) => subjectId === undefined || this.#links.has(`${subjectId} ${String(id)}`));
    const floor = WEAKEST_MATCH * (hits[0]?.score ?? 0);
    const ids = hits.filter(({ score }) => score >= floor).map(({ id }) => String(id));
    let room = MAX_CHARACTERS;
    const best = this.fetch(ids.slice(0, limit));
    // A fact is told over several turns ("She…"), so each match brings the rest of its session.
    const all = [...this.#pairs.values()];
    const around = best.flatMap(({ session_id }) =>
      all.filter((pair) => session_id !== undefined && pair.session_id === session_id),
    );
    const pairs = [...new Set([...best, ...around])].filter(({ prompt, response }) => {
      const hadRoom = room > 0;
      room -= prompt.length + response.length;
      return hadRoom;
    });
    return all
      .filter((pair) => pairs.includes(pair))
      .sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
  }

  searchSubjects(query: string, limit: number): Subject[] {
    const best = this.#subjectIndex.search(query).slice(0, limit);
    return best.flatMap(({ id }) => this.#subjects.get(String(id)) ?? []);
  }
}
