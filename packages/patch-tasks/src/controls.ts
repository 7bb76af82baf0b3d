// Control runs: a task's tests on trees that the submission has no hand in.
import { InfrastructureError } from "@tallyproof/core";
import { type ExpectedTests, gradeTests } from "@tallyproof/grader/test-results";
import { testReference } from "./agent/reference.js";
import { runTests, type TestRun } from "./grade/run-tests.js";
import type { PatchTask } from "./task/task.js";
import { lastLines, type TaskOptions } from "./task/workspace.js";

/**
 * Gives a patch's run as it stands once its doubts are settled. So a submission can neither be
 * charged for our fault, nor void a bad run by imitating one, nor excuse a test that it fails.
 *
 * @throws {@link InfrastructureError} `BROKEN_TASK` if the control fails too.
 */
export async function checkedByControls(
  task: PatchTask,
  run: TestRun,
  options: TaskOptions,
): Promise<TestRun> {
  const { expected, hasReference } = task;
  // With no reference there is little to expect of the tree: its tests may not even compile.
  if (expected && !hasReference) return run;
  const claimed = expected && !expected.mayFail ? excusedIn(run, expected) : [];
  if (claimed.length === 0 && !mayBeOurFault(run)) return run;

  const control = await proveTaskWorks(task, options);
  if (run.fault || !expected || claimed.length === 0) return run;
  const mayFail = excusedIn(control, expected);
  if (claimed.some((name) => !mayFail.includes(name))) {
    // The reference may happen to mend a known failure, which other patches need not.
    mayFail.push(...excusedIn(await runTests(task, undefined, options), expected));
  }
  return { ...run, verdict: gradeTests(run.results.report, { ...expected, mayFail }) };
}

/** A broken environment looks just like a patch that breaks the test runner. */
function mayBeOurFault(run: TestRun): boolean {
  if (run.fault) return run.started;
  return !["solved", "tests-failed"].includes(run.verdict.reason);
}

/** The tests that pass only as expected failures. Code under test can declare itself one. */
function excusedIn(run: TestRun, expected: ExpectedTests): string[] {
  if (run.fault) return [];
  const { checks } = gradeTests(run.results.report, { ...expected, mayFail: [] });
  const misses = new Set(checks.filter(({ passed }) => !passed).map(({ name }) => name));
  return run.verdict.checks
    .filter(({ name, passed }) => passed && misses.has(name))
    .map(({ name }) => name);
}

async function proveTaskWorks(task: PatchTask, options: TaskOptions): Promise<TestRun> {
  const run = task.hasReference
    ? await testReference(task, options)
    : await runTests(task, undefined, options);
  if (!run.fault && (task.hasReference ? run.verdict.solved : run.results.reward !== undefined)) {
    return run;
  }
  const tree = task.hasReference ? "its reference solution" : "its untouched tree";
  const why = run.fault ? run.fault.message : run.verdict.explanation;
  const message = `Task ${task.id} does not work here even with ${tree}. ${why}`;
  throw new InfrastructureError("BROKEN_TASK", `${message} ${lastLines(run.log)}`.trim());
}
