import { readdirSync } from "node:fs";

/** The default exports of every module in a folder, each a list, joined in order of file name. */
export async function loadFolder<Item>(folder: URL): Promise<Item[]> {
  const items: Item[] = [];
  for (const name of readdirSync(folder).sort()) {
    const module = (await import(new URL(name, folder).href)) as { default: readonly Item[] };
    items.push(...module.default);
  }
  return items;
}
