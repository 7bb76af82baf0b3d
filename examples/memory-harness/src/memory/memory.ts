import type { Pair } from "../protocol.ts";
import { Bm25, type Match } from "../text/bm25.ts";
import { sentences } from "../text/sentences.ts";
import { names, terms, words } from "../text/words.ts";

/** One sentence that the user said. A message wanders over several topics; a sentence seldom does. */
export interface Statement {
  readonly text: string;
  /** In milliseconds since 1970. */
  readonly time: number;
  /** Whom its "she" or "he" may mean: the people who were named as the session began. */
  readonly people: readonly string[];
  readonly pair: Pair;
}

const PRONOUN = /\b(she|her|hers|he|him|his)\b/i;

/** All that one user has told the assistant. */
export class Memory {
  readonly #index = new Bm25<Statement>();
  readonly #byPair = new Map<string, readonly Statement[]>();
  readonly #peopleBySession = new Map<string, readonly string[]>();

  /** Adds a pair, or replaces the one with its id. */
  put(pair: Pair): void {
    this.delete(pair.pair_id);
    const time = Date.parse(pair.timestamp);
    const session = pair.session_id ?? pair.pair_id;
    const named = this.#peopleBySession.get(session);
    // The first word may be a name too, and does no harm if it is not.
    this.#peopleBySession.set(
      session,
      named ?? [...words(pair.prompt).slice(0, 1), ...names(pair.prompt)],
    );
    const statements = sentences(pair.prompt).map((text) => ({
      text,
      time,
      people: PRONOUN.test(text) ? (named ?? []) : [],
      pair,
    }));
    for (const statement of statements) {
      this.#index.add(statement, terms([statement.text, ...statement.people].join(" ")));
    }
    this.#byPair.set(pair.pair_id, statements);
  }

  delete(pairId: string): void {
    for (const statement of this.#byPair.get(pairId) ?? []) this.#index.remove(statement);
    this.#byPair.delete(pairId);
  }

  /** The statements that share a term with `text`, best first. */
  search(text: string): Match<Statement>[] {
    return this.#index.search(terms(text));
  }

  /** How unusual a term is in what this user says. */
  rarity(term: string): number {
    return this.#index.rarity(term);
  }
}
