import { randomUUID } from "node:crypto";
import { renameSync, rmSync } from "node:fs";
import { access, constants, mkdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileError } from "@tallyproof/sandbox/internal";

/** Makes a folder and checks that `names` can be written in it, before the long work that fills it. */
export async function prepareFolder(folder: string, names: readonly string[]): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (cause) {
    throw fileError("write", folder, cause);
  }
  for (const path of names.map((name) => join(folder, name))) {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw fileError("write", path, { code: "EISDIR" });
  }
}

/**
 * Replaces a set of files in a folder. Until all are safely on disk, the old set is untouched. Old
 * and new are never mixed, and the last file is there only when all the others are.
 */
export async function writeTogether(
  folder: string,
  contents: readonly (readonly [name: string, text: string])[],
): Promise<void> {
  const files = contents.map(([name, text]) => ({
    text,
    path: join(folder, name),
    draft: join(folder, `.${randomUUID()}.partial`),
  }));
  try {
    for (const { draft, text } of files) await writeFile(draft, text, { flush: true });
    // Synchronous, so that Ctrl-C cannot come between them.
    for (const { path } of files.toReversed()) rmSync(path, { force: true });
    for (const { draft, path } of files) renameSync(draft, path);
  } catch (cause) {
    await Promise.allSettled(files.map(({ draft }) => rm(draft)));
    throw fileError("write", folder, cause);
  }
}
