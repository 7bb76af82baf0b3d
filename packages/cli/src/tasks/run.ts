import { Command, Option } from "@commander-js/extra-typings";
import { InputError } from "@tallyproof/core";
import type { CliCommand } from "../command.js";
import { addGatewayOptions, GATEWAY_FLAGS } from "../gateway-option.js";
import { countOption, numberOption } from "../number-option.js";
import { repeatable } from "../repeatable.js";
import { addSandboxOptions } from "../sandbox-option.js";
import { chosenTasks, concurrencyOption, taskOption } from "./pool-options.js";
import { runAgents } from "./run-agents.js";
import { runPatches } from "./run-patches.js";

const FOR_AGENTS = ["agent", "seed", "stages", "leaderScore", "minerView", ...GATEWAY_FLAGS];

function runArguments() {
  return new Command("run")
    .description("run agents through the stages, or grade ready-made patches")
    .argument("<dir>", "a task, or a folder of tasks")
    .option("--agent <path>", "a folder, .tar.gz or Python file; repeatable", repeatable)
    .addOption(
      new Option("--patch <path>", "grade a diff, or a folder of ID.diff files").conflicts([
        ...FOR_AGENTS,
        "predictions",
      ]),
    )
    .addOption(
      new Option("--predictions <file>", "grade SWE-bench predictions").conflicts(FOR_AGENTS),
    )
    .addOption(taskOption)
    .option("--seed <seed>", 'draws each stage\'s problems (default: "practice")')
    .option("--stages <file>", "a JSON list of stages (default: Ridges', cut to the pool's size)")
    .option(
      "--leader-score <score>",
      "the leader's score, for stages with a leaderShare",
      numberOption("--leader-score", { min: 0, max: 1 }),
    )
    .option("--out <dir>", "keep each result here; run again to resume")
    .option("--miner-view", "print only what the miner may see")
    .addOption(concurrencyOption)
    .option(
      "--attempts <n>",
      "tries at a problem while the fault is ours (default: 3)",
      countOption("--attempts"),
    );
}

export const runSubcommand: CliCommand = (context) =>
  addGatewayOptions(addSandboxOptions(runArguments())).action(async (folder, flags) => {
    const { agent, patch, predictions } = flags;
    // What is wrong with a task is not for a miner to read.
    const quiet = flags.minerView ? { ...context, note: () => undefined } : context;
    const { tasks } = await chosenTasks(folder, flags.task, quiet);
    if (agent !== undefined) await runAgents(agent, tasks, flags, context);
    else if (patch !== undefined) await runPatches({ patch }, tasks, flags, context);
    else if (predictions !== undefined) await runPatches({ predictions }, tasks, flags, context);
    else throw new InputError("USAGE", "Nothing to run. Pass --agent, --patch or --predictions.");
  });
