import { basename, resolve } from "node:path";
import { InputError, type SourceFile } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import { hashSourceFiles } from "@tallyproof/sandbox";
import { findFolders, readFolder } from "./folders.js";
import { type LeftOut, leftOutFor, type PatchTask, taskFromFiles } from "./task.js";

// What tools leave behind would give one task two hashes.
const LITTER = /(^|\/)(\.git|\.DS_Store|__pycache__)$/;

/** Options of {@link loadTasks}. */
export interface LoadTasksOptions {
  /** With this, a task that cannot be loaded is left out, unless that leaves none. */
  readonly onLeftOut?: (task: LeftOut) => void;
}

/**
 * Loads every Harbor task at or below a folder, sorted by id.
 *
 * @throws {@link InputError} `NO_TASKS`, `DUPLICATE_ID`, `INVALID_TASK`, `UNSUPPORTED_TASK`,
 *   `BAD_PATH` or `TOO_LARGE`.
 */
export async function loadTasks(root: string, options?: LoadTasksOptions): Promise<PatchTask[]> {
  const tasks = new Map<string, PatchTask>();
  const refused = new Map<LeftOut, unknown>();
  for (const folder of await findFolders(root, ["task.toml", "instruction.md"])) {
    const task = await loadTask(folder).catch((error: unknown) => {
      if (!options?.onLeftOut) throw error;
      refused.set(leftOutFor(basename(resolve(folder)), error), error);
    });
    if (!task) continue;
    const twin = tasks.get(task.id);
    if (twin) {
      const message = `${folder} and ${twin.folder ?? ""} have one name. Rename one of them.`;
      throw new InputError("DUPLICATE_ID", message);
    }
    tasks.set(task.id, task);
  }
  if (tasks.size === 0) {
    for (const error of refused.values()) throw error;
    const message = `${root} holds no task. Pass a folder with a task.toml, or a folder of those.`;
    throw new InputError("NO_TASKS", message);
  }
  for (const task of refused.keys()) options?.onLeftOut?.(task);
  return [...tasks.values()].sort((a, b) => compareText(a.id, b.id));
}

async function loadTask(source: string): Promise<PatchTask> {
  const folder = resolve(source);
  const read = (): Promise<SourceFile[]> => readFolder(folder, (path) => LITTER.test(path));
  const { files, ...task } = taskFromFiles(basename(folder), await read(), source);
  async function readAgain(): Promise<SourceFile[]> {
    const now = await read();
    if (hashSourceFiles(now) === task.hash) return now;
    throw new InputError("TASK_CHANGED", `${source} changed while it was in use. Run again.`);
  }
  return { ...task, folder, files: readAgain };
}
