import { checkKind, checkObject } from "@tallyproof/core/internal";

/** Returns `names` if it is a list of texts. */
export function checkNames(field: string, names: readonly string[]): readonly string[] {
  for (const name of checkKind(field, names, "a list"))
    checkKind(`An item of ${field}`, name, "text");
  return names;
}

/** A list of objects, each without its members that are null. */
export function checkObjects<Item extends object>(field: string, items: readonly Item[]): Item[] {
  return Array.from(checkKind(field, items, "a list"), (item, at) =>
    checkObject(`${field}[${at}]`, item),
  );
}
