import { existsSync } from "node:fs";
import { mkdir, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "@tallyproof/core";
import { fileError } from "@tallyproof/sandbox/internal";
import writeFileAtomic from "write-file-atomic";

/** Writes a file whole or not at all, making its folder if need be. */
export async function writeOutput(path: string, content: string | Buffer): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const existing = await stat(path).catch(() => undefined);
    // A device or a pipe must be written to, not replaced.
    if (existing && !existing.isFile()) await writeFile(path, content);
    else await writeFileAtomic(path, content);
  } catch (cause) {
    throw fileError("write", path, cause);
  }
}

/** Writes a new file that only this user can read. It never replaces one. */
export async function writeSecret(path: string, content: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, content, { flag: "wx", mode: 0o600 });
  } catch (cause) {
    if (existsSync(path)) throw new InputError("BAD_PATH", `${path} exists. Name a new file.`);
    throw fileError("write", path, cause);
  }
}
