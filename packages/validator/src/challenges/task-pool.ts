import { posix } from "node:path";
import { InputError } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import type { Assets } from "@tallyproof/ledger";
import { type PatchTask, taskFromFiles } from "@tallyproof/patch-tasks";
import { filesOfAsset } from "../store/sources.js";

/** The tasks in the asset `tasks`, a folder of task folders, if the policy pins one. */
export function pinnedPool(assets: Assets | undefined): PatchTask[] | undefined {
  if (assets?.tasks === undefined) return undefined;
  const files = filesOfAsset(assets.tasks);
  const folders = files
    .filter(({ path }) => path.endsWith("/task.toml"))
    .map(({ path }) => posix.dirname(path));
  if (folders.length === 0) {
    throw new InputError(
      "NO_TASKS",
      "The asset tasks holds no task. Pass a folder of task folders.",
    );
  }
  const tasks = folders.map((folder) => {
    const own = files
      .filter(({ path }) => path.startsWith(`${folder}/`))
      .map((file) => ({ ...file, path: posix.relative(folder, file.path) }));
    return taskFromFiles(posix.basename(folder), own, folder);
  });
  return tasks.sort((a, b) => compareText(a.id, b.id));
}
