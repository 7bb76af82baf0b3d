// Control runs: a task's tests on trees that the submission has no hand in.
import { InfrastructureError } from "@tallyproof/core";
import { type ExpectedTests, gradeTests } from "@tallyproof/grader/test-results";
import { testReference } from "./agent/reference.js";
import { runTests, type TestRun } from "./grade/run-tests.js";
import type { PatchTask } from "./task/task.js";
import { lastLines, type TaskOptions } from "./task/workspace.js";

/** The code of the error for a task whose tests run, and fail its own reference solution. */
export const UNSOUND_TASK = "UNSOUND_TASK";

/**
 * Gives a patch's run as it stands once its doubts are settled. So a submission can neither be
 * charged for our fault, nor void a bad run by imitating one, nor excuse a test that it fails.
 *
 * @throws {@link InfrastructureError} `UNSOUND_TASK` or `BROKEN_TASK` if the control fails too.
 */
export async function checkedByControls(
  task: PatchTask,
  run: TestRun,
  options: TaskOptions,
): Promise<TestRun> {
  const { expected, hasReference } = task;
  const exitCode = expected && unexplainedExit(run);
  // With no reference there is little to expect of the tree: its tests may not even compile.
  if (expected && !hasReference) return exitCode ? contradicted(run, exitCode) : run;
  const claimed = expected && !expected.mayFail ? excusedIn(run, expected) : [];
  if (claimed.length === 0 && !exitCode && !mayBeOurFault(run)) return run;

  const control = await proveTaskWorks(task, options);
  // A script may always end so, as when it demands a coverage that the reference lacks too.
  if (exitCode && exitCode !== unexplainedExit(control)) return contradicted(run, exitCode);
  if (run.fault || !expected || claimed.length === 0) return run;
  const mayFail = excusedIn(control, expected);
  if (claimed.some((name) => !mayFail.includes(name))) {
    // The reference may happen to mend a known failure, which other patches need not.
    mayFail.push(...excusedIn(await runTests(task, undefined, options), expected));
  }
  return { ...run, verdict: gradeTests(run.results.report, { ...expected, mayFail }) };
}

/** The exit status of a run that ended in failure although its report holds none, or else 0. */
function unexplainedExit(run: TestRun): number {
  if (run.fault || !run.verdict.solved) return 0;
  return run.results.report.tests.some(({ status }) => status === "failed") ? 0 : run.exitCode;
}

function contradicted(run: TestRun, exitCode: number): TestRun {
  if (run.fault) return run;
  const detail = `The report holds no failure, but the tests ended with code ${exitCode}.`;
  const verdict = { solved: false, score: 0, reason: "report-inconsistent" } as const;
  return { ...run, verdict: { ...run.verdict, ...verdict, explanation: detail } };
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

/** @throws as {@link checkedByControls} does. */
export async function proveTaskWorks(task: PatchTask, options: TaskOptions): Promise<TestRun> {
  const run = task.hasReference
    ? await testReference(task, options)
    : await runTests(task, undefined, options);
  if (!run.fault && (task.hasReference ? run.verdict.solved : run.results.reward !== undefined)) {
    return run;
  }
  const tree = task.hasReference ? "its reference solution" : "its untouched tree";
  const why = run.fault ? run.fault.message : run.verdict.explanation;
  const message = `Task ${task.id} does not work here even with ${tree}. ${why}`;
  // A runner that reports on its tests, or gives a reward, is at work, so it is the task that is wrong.
  const report = run.fault ? undefined : run.results.report;
  const hasRun = report?.defect === undefined && Boolean(report?.tests.length);
  const hasReward = !run.fault && !task.expected && run.results.reward !== undefined;
  const code = task.hasReference && (hasRun || hasReward) ? UNSOUND_TASK : "BROKEN_TASK";
  throw new InfrastructureError(code, `${message} ${lastLines(run.log)}`.trim());
}
