// A task that fails its own reference says nothing of any patch, and must not stop the others.
import { type Fault, InfrastructureError } from "@tallyproof/core";
import { eachInParallel } from "@tallyproof/core/internal";
import type { Sandbox } from "@tallyproof/sandbox";
import { proveTaskWorks, UNSOUND_TASK } from "../controls.js";
import type { ProblemResult } from "../problem-result.js";
import { faulted } from "../run-problem.js";
import type { LeftOut, PatchTask } from "../task/task.js";
import type { TaskOptions } from "../task/workspace.js";
import type { Job, JobOptions } from "./jobs.js";
import type { ProblemJournal } from "./journal.js";
import { DEFAULT_CONCURRENCY, type PoolOptions } from "./pool.js";

const REASON = "unsound-task";

/**
 * Runs each task's reference solution, and lists the tasks whose tests run and fail it twice.
 *
 * @throws {@link InfrastructureError} if a task's tests cannot run here at all.
 */
export async function findUnsoundTasks(
  tasks: readonly PatchTask[],
  options: TaskOptions & PoolOptions,
): Promise<LeftOut[]> {
  const found = new Map<PatchTask, LeftOut>();
  const solvable = tasks.filter(({ hasReference }) => hasReference);
  await eachInParallel(solvable, options.concurrency ?? DEFAULT_CONCURRENCY, async (task) => {
    await proveTaskWorks(task, options)
      .catch(() => proveTaskWorks(task, options))
      .catch((error: unknown) => {
        if (!(error instanceof InfrastructureError && error.code === UNSOUND_TASK)) throw error;
        found.set(task, { name: task.id, reason: REASON, explanation: error.message });
      });
  });
  return tasks.flatMap((task) => found.get(task) ?? []);
}

// A task is the same task for as long as its sandbox lasts, so each is tried once.
const tried = new WeakMap<Sandbox, Map<string, Promise<LeftOut[]>>>();

/** The same job, but a failure of the tests counts only if the task's reference passes them here. */
export function controlled(job: Job, task: PatchTask, options: TaskOptions): Job {
  const findings = tried.get(options.sandbox) ?? new Map<string, Promise<LeftOut[]>>();
  tried.set(options.sandbox, findings);
  function unproven(error: unknown): LeftOut[] {
    findings.delete(task.hash);
    // The tests did run for the patch, so a reference that cannot be tried excuses nothing.
    if (error instanceof InfrastructureError) return [];
    throw error;
  }
  async function run(): Promise<ProblemResult> {
    const result = await job.run();
    if (result.reason !== "tests-failed") return result;
    const finding = findings.get(task.hash) ?? findUnsoundTasks([task], options).catch(unproven);
    findings.set(task.hash, finding);
    const [unsound] = await finding;
    if (!unsound) return result;
    return faulted(task, { owner: "infrastructure", code: REASON, message: unsound.explanation });
  }
  return { key: job.key, run };
}

/** Does work on a pool, and again without each task that proves unsound, unless most would be. */
export async function leavingOutUnsound<Run extends { readonly fault?: Fault }>(
  tasks: readonly PatchTask[],
  options: JobOptions & { readonly leftOut?: readonly LeftOut[] },
  work: (tasks: readonly PatchTask[], options: JobOptions) => Promise<Run>,
): Promise<Run & { readonly leftOut: readonly LeftOut[] }> {
  const leftOut = [...(options.leftOut ?? [])];
  const journal = options.journal ?? memoryJournal();
  for (;;) {
    const pool = tasks.filter(({ id }) => !leftOut.some(({ name }) => name === id));
    const faults = new Map<Fault | undefined, string>();
    const onFault = (result: ProblemResult): void => {
      faults.set(result.fault, result.problemId);
      options.onFault?.(result);
    };
    const run = await work(pool, { journal, onFault });
    const name = faults.get(run.fault);
    const wouldBeMost = leftOut.length + 1 > tasks.length / 2;
    if (run.fault?.code !== REASON || name === undefined || wouldBeMost) {
      return { ...run, leftOut };
    }
    leftOut.push({ name, reason: REASON, explanation: run.fault.message });
  }
}

function memoryJournal(): ProblemJournal {
  const results = new Map<string, ProblemResult>();
  return {
    read: (key) => Promise.resolve(results.get(key)),
    write: (key, result) => Promise.resolve(void results.set(key, result)),
  };
}
