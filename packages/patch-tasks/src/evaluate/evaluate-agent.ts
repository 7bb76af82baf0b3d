import { type Fault, hashJson, type ProblemOutcome, type SourceFile } from "@tallyproof/core";
import { hashSourceFiles } from "@tallyproof/sandbox";
import type { AgentOptions } from "../agent/run-agent.js";
import { outcomeOf, type ProblemResult } from "../problem-result.js";
import { runProblem } from "../run-problem.js";
import type { PatchTask } from "../task/task.js";
import { type Job, type JobOptions, runJobs, type Spending, spendingOf } from "./jobs.js";

/** Options of {@link evaluateAgent}. */
export interface EvaluationOptions extends AgentOptions, JobOptions {
  /** Keeps evaluations apart in a shared journal, such as a round, a stage and a validator. */
  readonly label?: string;
  /** Asked before each problem starts. Problems that are running still finish and count. */
  readonly shouldStop?: (outcomes: readonly ProblemOutcome[]) => boolean;
}

/** One agent on one list of problems. As secret as the tests. */
export interface AgentEvaluation extends Spending {
  /** `no-score` means that our fault outlasted its retries. Run again to resume. */
  readonly status: "complete" | "stopped" | "no-score";
  /** Present with `no-score`. */
  readonly fault?: Fault;
  /** The finished problems, in the order given. None has a fault of ours. */
  readonly outcomes: readonly ProblemOutcome[];
  /** The same with their evidence. */
  readonly results: readonly ProblemResult[];
}

/**
 * Runs one agent on the given problems: one validator's share of one stage.
 *
 * @throws as {@link runProblem} does.
 */
export async function evaluateAgent(
  agent: readonly SourceFile[],
  tasks: readonly PatchTask[],
  options: EvaluationOptions,
): Promise<AgentEvaluation> {
  const { label = "", shouldStop } = options;
  const jobFor = agentJobs(agent, options);
  const { finished, fault } = await runJobs(
    tasks.map((task) => jobFor(task, [label])),
    options,
    (soFar) => shouldStop?.(soFar.map(({ result }) => outcomeOf(result))) ?? false,
  );
  const results = finished.map(({ result }) => result);
  const tally = { outcomes: results.map(outcomeOf), results, ...spendingOf(results) };
  if (fault) return { status: "no-score", fault, ...tally };
  return { status: results.length === tasks.length ? "complete" : "stopped", ...tally };
}

/** Makes an agent's jobs. A change of agent, task, sandbox, model or budget makes a new key. */
export function agentJobs(
  agent: readonly SourceFile[],
  options: AgentOptions,
): (task: PatchTask, labels: readonly string[]) => Job {
  const { sandbox, gateway } = options;
  const { model, budget, prices, forcedFields, maxOutputTokens, thinking } = gateway ?? {};
  const { tools, contextTokens, embeddings } = gateway ?? {};
  const served = { tools, contextTokens, embeddings: embeddings && embeddings.model };
  const terms = {
    agent: hashSourceFiles(agent),
    sandbox: sandbox.name,
    gateway: gateway && {
      model,
      budget,
      prices,
      forcedFields,
      maxOutputTokens,
      thinking,
      ...served,
    },
  };
  return (task, labels) => ({
    key: hashJson({ ...terms, id: task.id, task: task.hash, labels }),
    run: () => runProblem(task, agent, options),
  });
}
