import { Option } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import { loadTasks, type PatchTask } from "@tallyproof/patch-tasks";
import type { LeftOut } from "@tallyproof/patch-tasks/import";
import type { Context } from "../command.js";
import { numberOption } from "../number-option.js";
import { repeatable } from "../repeatable.js";

export const taskOption = new Option("--task <id>", "only this task; repeatable").argParser(
  repeatable,
);

export const concurrencyOption = new Option("--concurrency <n>", "problems to run at once")
  .argParser(numberOption("--concurrency", { min: 1, max: 1024, integer: true }))
  .default(2);

/** The tasks in a folder, or those of them that `--task` names. Says which cannot be loaded. */
export async function chosenTasks(
  folder: string,
  ids: readonly string[] | undefined,
  context: Context,
): Promise<{ tasks: PatchTask[]; leftOut: LeftOut[] }> {
  const leftOut: LeftOut[] = [];
  const all = await loadTasks(folder, { onLeftOut: (task) => leftOut.push(task) });
  const unknown = ids?.find((id) => !all.some((task) => task.id === id));
  if (unknown !== undefined) {
    const refused = leftOut.find(({ name }) => name === unknown);
    if (refused) {
      throw new InputError(refused.reason.toUpperCase().replaceAll("-", "_"), refused.explanation);
    }
    const problem = `${folder} has no task ${JSON.stringify(unknown)}`;
    throw new InputError("UNKNOWN_TASK", `${problem}. Pass the name of a task's folder.`);
  }
  if (ids) return { tasks: all.filter(({ id }) => ids.includes(id)), leftOut: [] };
  noteLeftOut(leftOut, context);
  return { tasks: all, leftOut };
}

export function noteLeftOut(tasks: readonly LeftOut[] | undefined, context: Context): void {
  for (const { name, explanation } of tasks ?? []) context.note(`Left out ${name}: ${explanation}`);
}
