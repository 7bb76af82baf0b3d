import { Command } from "@commander-js/extra-typings";
import type { CliCommand } from "../command.js";
import { checkSubcommand } from "../tasks/check.js";
import { importSubcommand } from "../tasks/import.js";
import { runSubcommand } from "../tasks/run.js";

export const tasksCommand: CliCommand = (context) =>
  new Command("tasks")
    .description("import, check and run patch tasks, which score coding agents on hidden tests")
    .addCommand(importSubcommand(context))
    .addCommand(checkSubcommand(context))
    .addCommand(runSubcommand(context));
