import { mkdir, mkdtemp, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "@tallyproof/core";
import { hashSourceFiles } from "@tallyproof/sandbox";
import { fileError } from "@tallyproof/sandbox/internal";
import { readFolder } from "../task/folders.js";
import type { PatchTask } from "../task/task.js";

/**
 * Saves each task as `folder/ID`, whole or not at all. One that is already there is left as it is.
 *
 * @throws {@link InputError} `TASK_EXISTS` if a folder of that name holds anything else, before
 *   any is written.
 */
export async function writeTasks(tasks: readonly PatchTask[], folder: string): Promise<void> {
  const missing: PatchTask[] = [];
  for (const task of tasks) {
    const target = join(folder, task.id);
    if (!(await stat(target).catch(() => undefined))) missing.push(task);
    else if (hashSourceFiles(await readFolder(target, () => false)) !== task.hash) {
      const mend = "Remove it, or import into another folder";
      throw new InputError("TASK_EXISTS", `${target} exists and holds other files. ${mend}.`);
    }
  }
  try {
    await mkdir(folder, { recursive: true });
    for (const task of missing) await writeTask(task, folder);
  } catch (cause) {
    throw fileError("write", folder, cause);
  }
}

async function writeTask(task: PatchTask, folder: string): Promise<void> {
  // Hidden by its dot from `loadTasks`, should a kill leave it behind.
  const staging = await mkdtemp(join(folder, ".importing-"));
  try {
    for (const { path, bytes, executable } of await task.files()) {
      const location = join(staging, task.id, path);
      await mkdir(dirname(location), { recursive: true });
      await writeFile(location, bytes, { mode: executable ? 0o755 : 0o644 });
    }
    await rename(join(staging, task.id), join(folder, task.id));
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
