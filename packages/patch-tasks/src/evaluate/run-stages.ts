import {
  planStages,
  RIDGES_STAGES,
  type ProblemStage,
  type StageProgress,
  stageProgress,
  type StageResult,
} from "@tallyproof/consensus";
import type { Fault, SourceFile } from "@tallyproof/core";
import type { AgentOptions } from "../agent/run-agent.js";
import type { ProblemResult } from "../problem-result.js";
import type { LeftOut, PatchTask } from "../task/task.js";
import { agentJobs } from "./evaluate-agent.js";
import { type JobOptions, runJobs, type Spending, spendingOf } from "./jobs.js";
import { controlled, leavingOutUnsound } from "./unsound.js";

/** Options of {@link runStages}. */
export interface StagesOptions extends AgentOptions, JobOptions {
  /** Draws each stage's problems. */
  readonly seed: string;
  /** Default: Ridges' stages, each cut down to the size of the pool. */
  readonly stages?: readonly ProblemStage[];
  /** The approved leader's score, for stages with a `leaderShare`. */
  readonly leaderScore?: number;
  /** The `leftOut` of another agent's run, so that both draw from one pool. */
  readonly leftOut?: readonly LeftOut[];
}

/** One validator's result for one problem of a stage. */
export interface StagedResult {
  readonly stage: string;
  readonly validator: string;
  readonly result: ProblemResult;
}

/** One agent's way through the stages. As secret as the tests: a miner gets `minerView` of it. */
export interface StagesRun extends Spending {
  readonly status: "scored" | "eliminated" | "no-score";
  /** The share of the last stage's problems that every validator solved. 0 if eliminated. */
  readonly score: number | null;
  /** Present with `no-score`: our fault that outlasted its retries. */
  readonly fault?: Fault;
  /** The stages that it reached. */
  readonly stages: readonly StageResult[];
  readonly results: readonly StagedResult[];
  /** The tasks that proved to fail their own reference. The stages were drawn without them. */
  readonly leftOut?: readonly LeftOut[];
}

/**
 * Takes an agent through the screeners and validators, playing each of them here with workspaces
 * of its own. It stops as soon as a stage's threshold is out of reach.
 *
 * @throws as `planStages` and `runProblem` do.
 */
export function runStages(
  agent: readonly SourceFile[],
  tasks: readonly PatchTask[],
  options: StagesOptions,
): Promise<StagesRun> {
  return leavingOutUnsound(tasks, options, (pool, more) => {
    const stages =
      options.stages && pool.length === tasks.length
        ? options.stages
        : cutTo(pool.length, options.stages ?? RIDGES_STAGES);
    return runPool(agent, pool, { ...options, ...more, stages });
  });
}

async function runPool(
  agent: readonly SourceFile[],
  tasks: readonly PatchTask[],
  options: StagesOptions & { readonly stages: readonly ProblemStage[] },
): Promise<StagesRun> {
  const { seed, leaderScore, stages } = options;
  const count = Math.max(1, ...stages.map(({ validators }) => validators));
  const validators = Array.from({ length: count }, (_, index) => `validator-${index + 1}`);
  const pool = tasks.map(({ id }) => id);
  const plan = planStages({ seed, pool, validators, stages, leaderScore });
  const tasksById = new Map(tasks.map((task) => [task.id, task]));
  const jobFor = agentJobs(agent, options);
  const progressOf = (results: readonly StagedResult[]): StageProgress =>
    stageProgress(
      plan,
      results.map(({ stage, validator, result }) => ({ stage, validator, outcome: result })),
    );

  let results: readonly StagedResult[] = [];
  let fault: Fault | undefined;
  let progress = progressOf(results);
  while (progress.status === "pending" && !fault) {
    const { stage } = progress;
    const jobs = progress.jobs.flatMap(({ validator, problemId }) => {
      const task = tasksById.get(problemId);
      if (!task) return [];
      return { ...controlled(jobFor(task, [seed, stage, validator]), task, options), validator };
    });
    const earlier = results;
    const including = (
      finished: readonly { job: { validator: string }; result: ProblemResult }[],
    ) => [
      ...earlier,
      ...finished.map(({ job, result }) => ({ stage, validator: job.validator, result })),
    ];
    const ended = await runJobs(
      jobs,
      { ...options, onProgress: (step) => options.onProgress?.({ ...step, stage }) },
      (finished) => progressOf(including(finished)).status === "eliminated",
    );
    results = including(ended.finished);
    fault = ended.fault;
    progress = progressOf(results);
  }

  const spending = spendingOf(results.map(({ result }) => result));
  return { ...endingOf(progress, fault), ...spending, stages: progress.stages, results };
}

function cutTo(poolSize: number, stages: readonly ProblemStage[]): ProblemStage[] {
  return stages.map((stage) => ({ ...stage, problems: Math.min(stage.problems, poolSize) }));
}

function endingOf(
  progress: StageProgress,
  fault: Fault | undefined,
): Pick<StagesRun, "status" | "score" | "fault"> {
  if (progress.status === "pending") return { status: "no-score", score: null, fault };
  return { status: progress.status, score: progress.status === "scored" ? progress.score : 0 };
}
