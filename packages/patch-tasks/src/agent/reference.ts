import { type TestRun, runTests } from "../grade/run-tests.js";
import { MAX_PATCH_BYTES, patchText } from "../grade/patch-text.js";
import { copyScripts, interpreterOf } from "../task/copy-scripts.js";
import { filesUnder, type PatchTask } from "../task/task.js";
import { GIT_ENVIRONMENT, inFreshWorkspace, logTail, type TaskOptions } from "../task/workspace.js";
import { startHistory } from "./agent-tree.js";

const SOLVE = `
base=$(git rev-parse HEAD)
"$@" >&2
git add -A
git diff-index --cached --patch --binary "$base"`;

/**
 * Tests a task's reference solution as an agent's would be: `solve.sh` runs in one workspace, and
 * only the diff that it makes reaches the next.
 */
export async function testReference(task: PatchTask, options: TaskOptions): Promise<TestRun> {
  const { signal } = options;
  const launch = { ...options, phase: "solution", folders: ["/solution"] } as const;
  const { stdout, stderr, exitCode, fault } = await inFreshWorkspace(
    task,
    launch,
    async (space) => {
      await startHistory(space, task, signal);
      const files = filesUnder("solution", await task.files());
      await copyScripts(space, "/solution", files);
      const script = [...interpreterOf("solve.sh", files), space.path("/solution/solve.sh")];
      return space.exec(["bash", "-ec", SOLVE, "bash", ...script], {
        env: GIT_ENVIRONMENT,
        timeoutMs: task.settings.agentTimeoutMs,
        maxOutputBytes: 2 * MAX_PATCH_BYTES,
        signal,
      });
    },
  );
  if (!fault && exitCode === 0 && stdout.length > 0) {
    return runTests(task, patchText(stdout), options);
  }
  const ending =
    exitCode === 0 ? "changed nothing in the work tree" : `ended with code ${exitCode}`;
  const message = fault?.message ?? `solution/solve.sh ${ending}.`;
  const failure = { owner: "submission", code: "reference-crash", message } as const;
  return { fault: failure, started: false, undone: [], log: logTail(stderr) };
}
