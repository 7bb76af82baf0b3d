import type { Fault, SourceFile } from "@tallyproof/core";
import {
  gradeReward,
  gradeTests,
  MAX_TEST_REPORT_BYTES,
  type TestVerdict,
} from "@tallyproof/grader/test-results";
import type { Workspace } from "@tallyproof/sandbox";
import { copyScripts, interpreterOf } from "../task/copy-scripts.js";
import { EXPECTED_TESTS, filesUnder, HIDDEN_FILES, type PatchTask } from "../task/task.js";
import { inFreshWorkspace, logTail, type TaskOptions } from "../task/workspace.js";
import { applyPatch, PATCH_FOLDER, type UndoneChange } from "./apply-patch.js";
import { protection } from "./protected-paths.js";
import { LOGS_FOLDER, noReport, readResults, type TestResults } from "./read-results.js";
import { unittestJunit } from "./unittest-junit.js";

/** One run of a task's hidden tests. A fault means that the patch was refused or cut them short. */
export type TestRun = { readonly undone: readonly UndoneChange[]; readonly log: string } & (
  | { readonly fault: Fault; readonly started: boolean }
  | {
      readonly fault?: undefined;
      readonly exitCode: number;
      readonly results: TestResults;
      readonly verdict: TestVerdict;
    }
);

/**
 * Runs a task's hidden tests in a workspace that no agent has touched. `patch` is as `patchText`
 * gives it; with none, the tree is tested as it is.
 */
export async function runTests(
  task: PatchTask,
  patch: string | undefined,
  options: TaskOptions,
): Promise<TestRun> {
  const { signal } = options;
  const files = await task.files();
  const hidden = filesUnder(HIDDEN_FILES, files);
  const hiddenPaths = hidden.map(({ path }) => path);
  const folders = [PATCH_FOLDER, "/tests", LOGS_FOLDER];

  return inFreshWorkspace(task, { ...options, phase: "verifier", folders }, async (workspace) => {
    const applied =
      patch === undefined
        ? { undone: [] }
        : await applyPatch(workspace, patch, protection(task.settings, hiddenPaths), signal);
    if ("fault" in applied) return { fault: applied.fault, started: false, undone: [], log: "" };

    await workspace.copyIn(workspace.workdir, hidden);
    const verifier = verifierFiles(files);
    await copyScripts(workspace, "/tests", verifier);
    return { ...applied, ...(await runVerifier(workspace, task, verifier, signal)) };
  });
}

/** The code under test is not handed the list of names that a forged report would need. */
function verifierFiles(files: readonly SourceFile[]): SourceFile[] {
  const kept = files.filter(
    ({ path }) => path !== EXPECTED_TESTS && !path.startsWith(`${HIDDEN_FILES}/`),
  );
  const own = filesUnder("tests", kept);
  const helper = unittestJunit();
  return own.some(({ path }) => path === helper.path) ? own : [...own, helper];
}

async function runVerifier(
  workspace: Workspace,
  task: PatchTask,
  verifier: readonly SourceFile[],
  signal?: AbortSignal,
) {
  const script = [...interpreterOf("test.sh", verifier), workspace.path("/tests/test.sh")];
  const command = ["sh", "-c", 'exec "$@" 2>&1', "sh", ...script];
  const { stdout, exitCode, fault } = await workspace.exec(command, {
    timeoutMs: task.settings.testTimeoutMs,
    maxOutputBytes: MAX_TEST_REPORT_BYTES,
    signal,
  });
  const log = logTail(stdout);
  if (fault) {
    const message = `The tests were cut short. ${fault.message}`;
    return { log, started: true, fault: { ...fault, code: `tests-${fault.code}`, message } };
  }
  const results = await readResults(workspace, task.settings.results, stdout, verifier);
  return { log, exitCode, results, verdict: verdictOf(task, results) };
}

function verdictOf({ expected }: PatchTask, { report, reward }: TestResults): TestVerdict {
  if (expected) return gradeTests(report, expected);
  if (reward === undefined) return gradeTests(noReport("reward that is a number"));
  return gradeReward(reward, report.defect ? undefined : report);
}
