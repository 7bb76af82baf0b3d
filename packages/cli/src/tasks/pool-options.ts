import { Option } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import { loadTasks, type PatchTask } from "@tallyproof/patch-tasks";
import { numberOption } from "../number-option.js";

/** Gathers the values of a flag that may be repeated. */
export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export const taskOption = new Option("--task <id>", "only this task; repeatable").argParser(
  repeatable,
);

export const concurrencyOption = new Option("--concurrency <n>", "problems to run at once")
  .argParser(numberOption("--concurrency", { min: 1, max: 1024, integer: true }))
  .default(2);

/** The tasks in a folder, or those of them that `--task` names. */
export async function chosenTasks(folder: string, ids?: readonly string[]): Promise<PatchTask[]> {
  const tasks = await loadTasks(folder);
  const unknown = ids?.find((id) => !tasks.some((task) => task.id === id));
  if (unknown !== undefined) {
    const problem = `${folder} has no task ${JSON.stringify(unknown)}`;
    throw new InputError("UNKNOWN_TASK", `${problem}. Pass the name of a task's folder.`);
  }
  return tasks.filter(({ id }) => ids?.includes(id) ?? true);
}
