import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { checkSourcePath } from "@tallyproof/sandbox/adapter";
import { fileError } from "@tallyproof/sandbox/internal";
import writeFileAtomic from "write-file-atomic";
import type { Shelf } from "./store.js";
import { unzipIfZipped, zipIfLarge } from "./zipped-objects.js";

/** The error code of a failed system call. */
export function codeOf(error: unknown): unknown {
  return error instanceof Error && "code" in error ? error.code : undefined;
}

/** A file's bytes, or nothing if there is no such file. */
export async function readIfThere(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return undefined;
    throw fileError("read", path, cause);
  }
}

/** Writes a file whole or not at all. If it is `secret`, only this user can read it. */
export async function writeWhole(
  path: string,
  content: string | Buffer,
  { secret = false } = {},
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: secret ? 0o700 : 0o777 });
    await writeFileAtomic(path, content, secret ? { mode: 0o600 } : {});
  } catch (cause) {
    throw fileError("write", path, cause);
  }
}

/**
 * A shelf in a folder. What a `secret` one makes, only this user can read. Under `objects/` it
 * keeps large files gzipped.
 */
export function folderShelf(folder: string, { secret = false } = {}): Shelf {
  const pathOf = (name: string): string => {
    checkSourcePath(name, folder);
    return join(folder, name);
  };
  const isObject = (name: string): boolean => name.startsWith("objects/");
  return {
    async read(name) {
      const bytes = await readIfThere(pathOf(name));
      return bytes && isObject(name) ? unzipIfZipped(bytes, name) : bytes;
    },
    async write(name, content) {
      const path = pathOf(name);
      if (!isObject(name)) return writeWhole(path, content, { secret });
      const stored = Buffer.from(zipIfLarge(content));
      // Writing an object again would look to a mirror, or an auditor's cache, like a change.
      if (!(await readIfThere(path))?.equals(stored)) await writeWhole(path, stored, { secret });
    },
  };
}
