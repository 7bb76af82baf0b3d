import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { fileError } from "@tallyproof/sandbox/internal";

/** The paths of what is in a folder, by name, without hidden files. */
export async function listFolder(folder: string): Promise<string[]> {
  try {
    const names = (await readdir(folder)).filter((name) => !name.startsWith("."));
    return names.sort().map((name) => join(folder, name));
  } catch (cause) {
    throw fileError("read", folder, cause);
  }
}

/** Whether there is a folder at `path`. */
export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

/** The paths themselves, with each folder replaced by what is in it. */
export async function expandFolders(paths: readonly string[]): Promise<string[]> {
  const expanded: string[] = [];
  for (const path of paths)
    expanded.push(...((await isFolder(path)) ? await listFolder(path) : [path]));
  return expanded;
}
