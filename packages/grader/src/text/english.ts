import type { Json } from "@tallyproof/core";
import type { CueTable } from "./cues.js";
import type { Lexicon } from "./lexicon.js";
import type { Passage } from "./passage.js";
import type { Parsed } from "./reach.js";
import type { ResponseField } from "./span.js";

/**
 * What the reader knows of English: its words, its cues and its passes over a text. A ruleset
 * names one, and its hash covers `id` and `params`. Make your own with `extendEnglish`.
 */
export interface English {
  /** Versioned, such as `english@2`. */
  readonly id: string;
  /** How it differs from the built-in English that it extends. */
  readonly params?: Json;
  /** In the order in which they run. */
  readonly passes: readonly { readonly id: string }[];
}

/** One sweep over a text, which marks the words that stand in some scope. */
export interface Pass {
  readonly id: string;
  run(text: Parsed): void;
}

/** An {@link English} from the inside. */
export interface Grammar extends English {
  /** Words beyond the built-in lexicon, or in place of its entries. */
  readonly lexicon: Lexicon;
  /** Tables of cues, by name, that stand in for the built-in ones. */
  readonly tables: Readonly<Record<string, CueTable<string>>>;
  readonly passes: readonly Pass[];
  read(
    this: Grammar,
    text: string,
    field: ResponseField,
    question: string,
    sibling?: Passage,
  ): Passage;
}

/** The version of a built-in table that an English uses. */
export function tableIn<Meaning>({ tables }: Grammar, table: CueTable<Meaning>): CueTable<Meaning> {
  return (tables[table.name] as CueTable<Meaning> | undefined) ?? table;
}
