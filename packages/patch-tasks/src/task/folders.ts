import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError, type SourceFile } from "@tallyproof/core";
import { fileError, walkFolder } from "@tallyproof/sandbox/internal";

/** The most that one task's files may hold: 512 MiB. */
export const MAX_TASK_BYTES = 536_870_912;

/** Reads every file under a folder, but for what `skips` names. */
export async function readFolder(
  folder: string,
  skips: (path: string) => boolean,
): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  let size = 0;
  try {
    for await (const entry of walkFolder(folder, (path) => !skips(path))) {
      const { path, kind, executable } = entry;
      if (skips(path)) continue;
      if (kind !== "file") {
        const message = `${join(folder, path)} is a ${kind}. Replace it with a plain file.`;
        throw new InputError("NOT_A_FILE", message);
      }
      size += entry.size;
      if (size > MAX_TASK_BYTES) {
        throw new InputError("TOO_LARGE", `${folder} is over the limit of 512 MiB.`);
      }
      files.push({ path, executable, bytes: await entry.read() });
    }
  } catch (cause) {
    throw fileError("read", folder, cause);
  }
  return files;
}

const MAX_DEPTH = 5;

/** The folders at or below `root` that hold one of `marks`, in the order of their paths. */
export async function findFolders(
  root: string,
  marks: readonly string[],
  depth = 0,
): Promise<string[]> {
  const names = await readdir(root).catch((cause: unknown) => {
    throw fileError("read", root, cause);
  });
  if (marks.some((mark) => names.includes(mark))) return [root];
  const found: string[] = [];
  for (const name of depth < MAX_DEPTH ? names.sort() : []) {
    if (name.startsWith(".") || name === "node_modules") continue;
    const stats = await stat(join(root, name)).catch(() => undefined);
    if (stats?.isDirectory())
      found.push(...(await findFolders(join(root, name), marks, depth + 1)));
  }
  return found;
}
