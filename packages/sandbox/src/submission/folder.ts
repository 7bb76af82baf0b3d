import type { Stats } from "node:fs";
import { lstat, readdir, readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import type { Entry, Listing } from "./entry.js";

/** Describes the item at `location`, to be known as `path`. */
export function entryOf(location: string, path: string, stats: Stats): Entry {
  return {
    path,
    kind: stats.isFile() ? "file" : stats.isSymbolicLink() ? "link" : "special file",
    size: stats.size,
    executable: (stats.mode & 0o100) !== 0,
    read: () => readFile(location),
  };
}

/** Yields all that is under `root` and is not a folder. It follows no link. */
export async function* walkFolder(
  root: string,
  enter: (folder: string) => boolean = () => true,
  prefix = "",
): AsyncGenerator<Entry> {
  for (const name of (await readdir(join(root, prefix))).sort()) {
    const path = prefix + name;
    const stats = await lstat(join(root, path));
    const target = stats.isSymbolicLink() ? await readlink(join(root, path)) : undefined;
    if (!stats.isDirectory()) yield { ...entryOf(join(root, path), path, stats), target };
    else if (enter(path)) yield* walkFolder(root, enter, `${path}/`);
  }
}

/** Lists a folder. */
export async function listFolder(root: string): Promise<Listing> {
  const ignoreFile = join(root, ".dockerignore");
  const stats = await lstat(ignoreFile).catch(() => undefined);
  return {
    dockerignore: stats?.isFile() ? await readFile(ignoreFile) : undefined,
    entries: (enter) => walkFolder(root, enter),
  };
}
