import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJson, parseJsonLines } from "@tallyproof/core";

/** Reference data. Paths are relative to the folder, and `.gz` files are unzipped. */
export interface DataFolder {
  has(path: string): boolean;
  /** The paths in `folder` whose names match, sorted. None if the folder is absent. */
  list(folder: string, name: RegExp): string[];
  bytes(path: string): Uint8Array;
  json(path: string): unknown;
  jsonLines(path: string): unknown[];
}

/** Opens a folder of reference data, which need not exist. */
export function openDataFolder(root: string): DataFolder {
  const has = (path: string): boolean => existsSync(join(root, path));
  function bytes(path: string): Uint8Array {
    const stored = readFileSync(join(root, path));
    return path.endsWith(".gz") ? gunzipSync(stored) : stored;
  }
  return {
    has,
    bytes,
    list: (folder, name) =>
      (has(folder) ? readdirSync(join(root, folder)) : [])
        .filter((entry) => name.test(entry))
        .sort()
        .map((entry) => posix.join(folder, entry)),
    json: (path) => parseJson(bytes(path), path),
    jsonLines: (path) => parseJsonLines(bytes(path), path).map(({ value }) => value),
  };
}
