import type { CliCommand } from "./command.js";
import { demoCommand } from "./commands/demo.js";
import { explainCommand } from "./commands/explain.js";
import { generateCommand } from "./commands/generate.js";
import { initCommand } from "./commands/init.js";
import { ledgerCommand } from "./commands/ledger.js";
import { roundCommand } from "./commands/round.js";
import { runCommand } from "./commands/run.js";
import { scoreCommand } from "./commands/score.js";
import { simulateCommand } from "./commands/simulate.js";
import { tasksCommand } from "./commands/tasks.js";
import { verifyCommand } from "./commands/verify.js";
import { weightsCommand } from "./commands/weights.js";
import { yumaCommand } from "./commands/yuma.js";

/** Every command, in the order of `--help`. */
export const commands: readonly CliCommand[] = [
  demoCommand,
  generateCommand,
  runCommand,
  scoreCommand,
  explainCommand,
  tasksCommand,
  initCommand,
  roundCommand,
  ledgerCommand,
  verifyCommand,
  weightsCommand,
  yumaCommand,
  simulateCommand,
];
