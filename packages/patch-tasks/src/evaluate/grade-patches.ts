import { type Fault, hashJson, round6, sha256 } from "@tallyproof/core";
import type { ProblemResult } from "../problem-result.js";
import { gradePatch, unsolved } from "../run-problem.js";
import type { LeftOut, PatchTask } from "../task/task.js";
import type { TaskOptions } from "../task/workspace.js";
import { type Job, type JobOptions, runJobs } from "./jobs.js";
import { controlled, leavingOutUnsound } from "./unsound.js";

/** A set of ready-made patches, graded. */
export interface GradedPatches {
  readonly status: "complete" | "no-score";
  /** Solved tasks over all tasks, with or without a patch. */
  readonly score: number | null;
  readonly solved: number;
  readonly total: number;
  /** Present with `no-score`: our fault that outlasted its retries. */
  readonly fault?: Fault;
  readonly results: readonly ProblemResult[];
  /** The patches that were left out because no task has their id. */
  readonly unknownIds: readonly string[];
  /** The tasks that proved to fail their own reference. They are not in `total`. */
  readonly leftOut?: readonly LeftOut[];
}

/** Grades ready-made patches, given by task id. A task with no patch is unsolved. */
export async function gradePatches(
  patches: ReadonlyMap<string, string | Uint8Array>,
  tasks: readonly PatchTask[],
  options: TaskOptions & JobOptions,
): Promise<GradedPatches> {
  function jobOf(task: PatchTask): Job {
    const patch = patches.get(task.id);
    const terms = { id: task.id, task: task.hash, sandbox: options.sandbox.name };
    const job: Job = {
      key: hashJson({ ...terms, patch: patch === undefined ? null : sha256(patch) }),
      run: async () =>
        patch === undefined
          ? unsolved(task, "no-patch", "No patch was given for this task.")
          : gradePatch(task, patch, options),
    };
    return controlled(job, task, options);
  }
  const { finished, fault, leftOut } = await leavingOutUnsound(tasks, options, (pool, more) =>
    runJobs(pool.map(jobOf), { ...options, ...more }),
  );
  const total = tasks.length - leftOut.length;
  const results = finished.map(({ result }) => result);
  const solved = results.filter((result) => result.solved).length;
  const ids = new Set(tasks.map(({ id }) => id));
  const unknownIds = [...patches.keys()].filter((id) => !ids.has(id)).sort();
  const tally = { solved, total, results, unknownIds, leftOut };
  if (fault) return { status: "no-score", score: null, fault, ...tally };
  return { status: "complete", score: round6(solved / Math.max(1, total)), ...tally };
}
