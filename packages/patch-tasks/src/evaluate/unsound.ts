// A task that fails its own reference says nothing of any patch, and must not stop the others.
import { type Fault, InfrastructureError } from "@tallyproof/core";
import { eachInParallel } from "@tallyproof/core/internal";
import { proveTaskWorks, UNSOUND_TASK } from "../controls.js";
import type { ProblemResult } from "../problem-result.js";
import type { LeftOut, PatchTask } from "../task/task.js";
import type { TaskOptions } from "../task/workspace.js";
import type { JobOptions } from "./jobs.js";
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

/** Does work on a pool, and again without each task that proves unsound, unless it is the last. */
export async function leavingOutUnsound<Run extends { readonly fault?: Fault }>(
  tasks: readonly PatchTask[],
  options: JobOptions & { readonly leftOut?: readonly LeftOut[] },
  work: (tasks: readonly PatchTask[], options: JobOptions) => Promise<Run>,
): Promise<Run & { readonly leftOut: readonly LeftOut[] }> {
  const leftOut = [...(options.leftOut ?? [])];
  const journal = options.journal ?? memoryJournal();
  for (;;) {
    const pool = tasks.filter(({ id }) => !leftOut.some(({ name }) => name === id));
    const faulted = new Map<Fault | undefined, string>();
    const onFault = (result: ProblemResult): void => {
      faulted.set(result.fault, result.problemId);
      options.onFault?.(result);
    };
    const run = await work(pool, { journal, onFault });
    const name = faulted.get(run.fault);
    if (run.fault?.code !== REASON || name === undefined || pool.length === 1) {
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
