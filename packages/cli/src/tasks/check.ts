import { Command } from "@commander-js/extra-typings";
import { checkTasks } from "@tallyproof/patch-tasks";
import { writeTasks } from "@tallyproof/patch-tasks/import";
import type { CliCommand } from "../command.js";
import { addSandboxOptions, withSandbox } from "../sandbox-option.js";
import { taskChecksView } from "../views/tasks.js";
import { chosenTasks, concurrencyOption, taskOption } from "./pool-options.js";

export const checkSubcommand: CliCommand = (context) =>
  addSandboxOptions(
    new Command("check")
      .description("prove that each task fails untouched and passes with its reference solution")
      .argument("<dir>", "a task, or a folder of tasks")
      .option("--out <dir>", "copy the sound tasks here, as a pool without the others")
      .addOption(taskOption)
      .addOption(concurrencyOption),
  ).action(async (folder, flags) => {
    const { tasks, leftOut } = await chosenTasks(folder, flags.task, context);
    for (const { id, settings } of tasks) {
      for (const note of settings.notes ?? []) context.note(`${id}: ${note}`);
    }
    const checks = await withSandbox(flags, context, (sandbox) =>
      checkTasks(tasks, {
        sandbox,
        concurrency: flags.concurrency,
        signal: context.interruption(),
        onProgress: ({ done, total }) => {
          context.progress("Checking tasks", done, total);
        },
      }),
    );
    const sound = tasks.filter((_, index) => checks.tasks[index]?.passed);
    if (flags.out !== undefined) await writeTasks(sound, flags.out);
    const failed = checks.passed < checks.total || leftOut.length > 0;
    const text = (): string => taskChecksView(checks, leftOut);
    context.finish({ json: { ...checks, leftOut }, text, failed });
  });
