import { InfrastructureError } from "@tallyproof/core";
import { eachInParallel } from "@tallyproof/core/internal";
import { testReference } from "./agent/reference.js";
import { DEFAULT_CONCURRENCY, type PoolOptions } from "./evaluate/pool.js";
import { runTests, type TestRun } from "./grade/run-tests.js";
import type { PatchTask } from "./task/task.js";
import { BROKEN_ENVIRONMENT, lastLines, type TaskOptions } from "./task/workspace.js";

/** Whether a task can tell a right patch from none. */
export interface TaskCheck {
  readonly id: string;
  readonly passed: boolean;
  readonly reason:
    "sound" | "passes-untouched" | "reference-fails" | "no-reference" | "broken-environment";
  readonly explanation: string;
  /** The tests that are at fault. */
  readonly tests: readonly string[];
}

/** What {@link checkTasks} finds. */
export interface TaskChecks {
  readonly passed: number;
  readonly total: number;
  readonly tasks: readonly TaskCheck[];
}

/** Options of {@link checkTasks}. */
export interface CheckOptions extends TaskOptions, PoolOptions {
  readonly onProgress?: (progress: { done: number; total: number }) => void;
}

type Finding = Omit<TaskCheck, "id" | "passed">;

/**
 * Proves that each task fails untouched and passes with its reference solution.
 *
 * @throws `InfrastructureError` if the sandbox itself fails.
 */
export async function checkTasks(
  tasks: readonly PatchTask[],
  options: CheckOptions,
): Promise<TaskChecks> {
  const checks: TaskCheck[] = [];
  let done = 0;
  const { concurrency = DEFAULT_CONCURRENCY } = options;
  await eachInParallel(tasks.entries(), concurrency, async ([index, task]) => {
    const finding = await examine(task, options).catch(asBrokenEnvironment);
    checks[index] = { id: task.id, passed: finding.reason === "sound", ...finding };
    options.onProgress?.({ done: ++done, total: tasks.length });
  });
  const passed = checks.filter((check) => check.passed).length;
  return { passed, total: tasks.length, tasks: checks };
}

async function examine(task: PatchTask, options: TaskOptions): Promise<Finding> {
  if (!task.hasReference) {
    const explanation = "Nothing shows that it can be solved. Add solution/solve.sh.";
    return { reason: "no-reference", explanation, tests: [] };
  }
  const untouched = await runTests(task, undefined, options);
  const early = earlyPasses(untouched);
  if (early) return early;

  const reference = await testReference(task, options);
  if (reference.fault || !reference.verdict.solved) return referenceFailure(reference);
  const explanation = "It fails untouched and passes with its reference solution.";
  return { reason: "sound", explanation, tests: [] };
}

function earlyPasses(untouched: TestRun): Finding | undefined {
  if (untouched.fault) return undefined;
  const { solved, checks } = untouched.verdict;
  const tests = checks
    .filter(({ list, passed }) => list === "failToPass" && passed)
    .map(({ name }) => name);
  if (!solved && tests.length === 0) return undefined;
  const explanation = solved
    ? "It is solved with no change at all."
    : "Tests that should fail before the fix already pass.";
  return { reason: "passes-untouched", explanation, tests };
}

function referenceFailure(run: TestRun): Finding {
  const misses = run.fault ? [] : run.verdict.checks.filter(({ passed }) => !passed);
  const undone = run.undone.map(({ path }) => path).join(", ");
  const sentences = [
    "The reference solution does not solve it.",
    run.fault ? run.fault.message : run.verdict.explanation,
    undone && `Its changes to ${undone} were undone: list them under "editable" if it needs them.`,
    run.log.trim() && `The log ends:\n${lastLines(run.log)}`,
  ];
  const explanation = sentences.filter(Boolean).join(" ");
  return { reason: "reference-fails", explanation, tests: misses.map(({ name }) => name) };
}

function asBrokenEnvironment(error: unknown): Finding {
  if (!(error instanceof InfrastructureError && error.code === BROKEN_ENVIRONMENT)) throw error;
  return { reason: "broken-environment", explanation: error.message, tests: [] };
}
