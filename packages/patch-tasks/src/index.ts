export type { ProblemStage, StageResult } from "@tallyproof/consensus";
export type { Fault, FileFormat, ModelUsage, ProblemOutcome, SourceFile } from "@tallyproof/core";
export type { GatewayOptions } from "@tallyproof/gateway";
export type { ExpectedTests, TestCheck, TestReportFormat } from "@tallyproof/grader/test-results";
export type { Environment, Sandbox, SandboxLimits } from "@tallyproof/sandbox";
export { type AgentEntry, agentEntry } from "./agent/agent-command.js";
export type { AgentOptions } from "./agent/run-agent.js";
export { type CheckOptions, checkTasks, type TaskCheck, type TaskChecks } from "./check-tasks.js";
export {
  type AgentEvaluation,
  evaluateAgent,
  type EvaluationOptions,
} from "./evaluate/evaluate-agent.js";
export { type GradedPatches, gradePatches } from "./evaluate/grade-patches.js";
export type { JobOptions, JobProgress, Spending } from "./evaluate/jobs.js";
export {
  folderJournal,
  type JournalEntry,
  journalEntryFormat,
  type ProblemJournal,
} from "./evaluate/journal.js";
export type { PoolOptions } from "./evaluate/pool.js";
export {
  runStages,
  type StagedResult,
  type StagesOptions,
  type StagesRun,
} from "./evaluate/run-stages.js";
export { findUnsoundTasks } from "./evaluate/unsound.js";
export type { UndoneChange } from "./grade/apply-patch.js";
export { defaultProtectedPaths } from "./grade/protected-paths.js";
export { minerView, type MinerView, minerViewFormat } from "./miner-view.js";
export type { ProblemResult } from "./problem-result.js";
export { gradePatch, runProblem } from "./run-problem.js";
export { loadTasks, type LoadTasksOptions } from "./task/load-tasks.js";
export type { Phase, TaskSettings } from "./task/settings.js";
export { type PatchTask, taskFromFiles } from "./task/task.js";
export type { TaskOptions } from "./task/workspace.js";
