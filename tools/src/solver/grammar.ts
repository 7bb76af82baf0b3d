import { harvestTables, type Table } from "./harvest.js";
import { type Parser, parserOf } from "./patterns.js";

/** The generator's grammar, run backwards. */
export interface Grammar {
  readonly tables: readonly (Table & { readonly parse: Parser })[];
  /** The parser of the one table that has `quote` in a template. The tables have no other names. */
  quoting(quote: string): Parser;
}

/** Takes about a second. One grammar serves any number of runs, of any version. */
export function learnGrammar(): Grammar {
  const tables = harvestTables().map((table) => ({ ...table, parse: parserOf(table) }));
  const quoted = new Map<string, Parser>();

  function search(quote: string): Parser {
    const [table, other] = tables.filter(({ templates }) =>
      templates.some((template) => template.includes(quote)),
    );
    if (!table || other) throw new Error(`The words "${quote}" are not in exactly one table.`);
    quoted.set(quote, table.parse);
    return table.parse;
  }
  return { tables, quoting: (quote) => quoted.get(quote) ?? search(quote) };
}
