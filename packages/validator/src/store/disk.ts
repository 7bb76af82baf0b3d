import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { checkSourcePath } from "@tallyproof/sandbox/adapter";
import { fileError } from "@tallyproof/sandbox/internal";
import writeFileAtomic from "write-file-atomic";
import type { Shelf } from "./store.js";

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

/** A shelf in a folder. What a `secret` one makes, only this user can read. */
export function folderShelf(folder: string, { secret = false } = {}): Shelf {
  const pathOf = (name: string): string => {
    checkSourcePath(name, folder);
    return join(folder, name);
  };
  return {
    read: (name) => readIfThere(pathOf(name)),
    async write(name, content) {
      const path = pathOf(name);
      try {
        await mkdir(dirname(path), { recursive: true, mode: secret ? 0o700 : 0o777 });
        await writeFileAtomic(path, content, secret ? { mode: 0o600 } : {});
      } catch (cause) {
        throw fileError("write", path, cause);
      }
    },
  };
}
