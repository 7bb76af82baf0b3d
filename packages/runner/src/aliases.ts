import { randomUUID } from "node:crypto";
import type { Dataset } from "@tallyproof/core";

/**
 * Random stand-ins for a dataset's ids, fresh for each run. An id can then give nothing away, and
 * a harness that has met the seed before starts with users that it has never heard of.
 */
export interface Aliases {
  of(id: string): string;
  /** Swaps the UUIDs of the dataset in a text for their aliases. */
  hide(text: string): string;
  /** Swaps the aliases in a text back. */
  reveal(text: string): string;
}

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

export function createAliases(dataset: Dataset): Aliases {
  const aliases = new Map<string, string>();
  const ids = new Map<string, string>();

  function of(id: string): string {
    const alias = aliases.get(id) ?? randomUUID();
    aliases.set(id, alias);
    ids.set(alias, id);
    return alias;
  }

  for (const { userId, pairs, subjects } of dataset.haystack) {
    of(userId);
    for (const { id } of [...pairs, ...subjects]) of(id);
    for (const { sessionId } of pairs) of(sessionId);
  }
  return {
    of,
    hide: (text) => text.replace(UUID, (id) => aliases.get(id) ?? id),
    reveal: (text) => text.replace(UUID, (alias) => ids.get(alias) ?? alias),
  };
}
