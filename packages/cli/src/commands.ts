import type { CliCommand } from "./command.js";
import { compareCommand } from "./commands/compare.js";
import { datasetCommand } from "./commands/dataset.js";
import { demoCommand } from "./commands/demo.js";
import { explainCommand } from "./commands/explain.js";
import { generateCommand } from "./commands/generate.js";
import { gradeCommand } from "./commands/grade.js";
import { initCommand } from "./commands/init.js";
import { ledgerCommand } from "./commands/ledger.js";
import { packCommand } from "./commands/pack.js";
import { reportCommand } from "./commands/report.js";
import { roundCommand } from "./commands/round.js";
import { runCommand } from "./commands/run.js";
import { scoreCommand } from "./commands/score.js";
import { serveCommand } from "./commands/serve.js";
import { similarityCommand } from "./commands/similarity.js";
import { simulateCommand } from "./commands/simulate.js";
import { studyCommand } from "./commands/study.js";
import { submitCommand } from "./commands/submit.js";
import { tasksCommand } from "./commands/tasks.js";
import { validateCommand } from "./commands/validate.js";
import { verifyCommand } from "./commands/verify.js";
import { weightsCommand } from "./commands/weights.js";
import { yumaCommand } from "./commands/yuma.js";

/** Every command, in the order of `--help`. */
export const commands: readonly CliCommand[] = [
  demoCommand,
  generateCommand,
  packCommand,
  datasetCommand,
  runCommand,
  scoreCommand,
  explainCommand,
  gradeCommand,
  compareCommand,
  studyCommand,
  similarityCommand,
  tasksCommand,
  initCommand,
  roundCommand,
  serveCommand,
  validateCommand,
  submitCommand,
  ledgerCommand,
  verifyCommand,
  weightsCommand,
  yumaCommand,
  simulateCommand,
  reportCommand,
];
