import { type ConversationPair, parseTime } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import type { Grammar } from "./grammar.js";
import type { Parse } from "./patterns.js";

/** Something that the user once said. */
export interface Statement extends Parse {
  /** Days since 1970. */
  readonly day: number;
  /** What the assistant answered. */
  readonly reply: string;
  /** The quote by which its table was asked for. */
  readonly table: string;
}

/** One user's conversations. Each is parsed by a table only once, and only if that is needed. */
export class Memory {
  /** What the user has asked to have saved, by its label. */
  readonly notes = new Map<string | undefined, string | undefined>();
  readonly #pairs: ConversationPair[] = [];
  readonly #parsed = new Map<string, Statement[][]>();
  readonly #grammar: Grammar;

  constructor(grammar: Grammar) {
    this.#grammar = grammar;
  }

  add(pairs: readonly ConversationPair[]): void {
    this.#pairs.push(...pairs);
  }

  /** All that was said in the words of the quoted tables, oldest first. */
  said(...quotes: readonly string[]): Statement[] {
    return quotes.flatMap((quote) => this.#statements(quote)).sort((a, b) => a.day - b.day);
  }

  #statements(table: string): Statement[] {
    const parse = this.#grammar.quoting(table);
    const byPair = this.#parsed.get(table) ?? [];
    for (const { prompt, response: reply, timestamp } of this.#pairs.slice(byPair.length)) {
      const day = (): number => Math.floor(parseTime(timestamp) / DAY);
      byPair.push(parse(prompt).map((found) => ({ ...found, day: day(), reply, table })));
    }
    this.#parsed.set(table, byPair);
    return byPair.flat();
  }
}
