import { Command } from "@commander-js/extra-typings";
import { checkTasks } from "@tallyproof/patch-tasks";
import type { CliCommand } from "../command.js";
import { addSandboxOptions, withSandbox } from "../sandbox-option.js";
import { taskChecksView } from "../views/tasks.js";
import { chosenTasks, concurrencyOption, taskOption } from "./pool-options.js";

export const checkSubcommand: CliCommand = (context) =>
  addSandboxOptions(
    new Command("check")
      .description("prove that each task fails untouched and passes with its reference solution")
      .argument("<dir>", "a task, or a folder of tasks")
      .addOption(taskOption)
      .addOption(concurrencyOption),
  ).action(async (folder, flags) => {
    const tasks = await chosenTasks(folder, flags.task);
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
    const failed = checks.passed < checks.total;
    context.finish({ json: checks, text: () => taskChecksView(checks), failed });
  });
