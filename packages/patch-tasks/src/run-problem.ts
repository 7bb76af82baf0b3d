import { type Fault, InfrastructureError, type SourceFile } from "@tallyproof/core";
import { type AgentOptions, runAgent } from "./agent/run-agent.js";
import { checkedByControls } from "./controls.js";
import { MAX_PATCH_BYTES, patchText } from "./grade/patch-text.js";
import { runTests } from "./grade/run-tests.js";
import type { ProblemResult } from "./problem-result.js";
import type { PatchTask } from "./task/task.js";
import type { TaskOptions } from "./task/workspace.js";

/**
 * Runs an agent on a task, and grades the diff that it returns in a fresh workspace. A fault of
 * ours comes back as the result's `fault`, owned by `infrastructure`; it is not retried here.
 *
 * @throws `InputError` for a task or an option that cannot be used, and an aborted signal's reason.
 */
export function runProblem(
  task: PatchTask,
  agent: readonly SourceFile[],
  options: AgentOptions,
): Promise<ProblemResult> {
  return owningFaults(task, options, async () => {
    const { patch, log, fault, ...spent } = await runAgent(task, agent, options);
    const result = fault ? faulted(task, fault) : await gradePatch(task, patch, options);
    return { ...result, ...spent, logs: { ...result.logs, agent: log } };
  });
}

/** Grades a ready-made patch, as {@link runProblem} grades an agent's. */
export function gradePatch(
  task: PatchTask,
  patch: string | Uint8Array,
  options: TaskOptions,
): Promise<ProblemResult> {
  return owningFaults(task, options, async () => {
    if (Buffer.byteLength(patch) > MAX_PATCH_BYTES) {
      const message = "The patch is over the limit of 8 MiB.";
      return faulted(task, { owner: "submission", code: "patch-too-large", message });
    }
    const text = patchText(patch);
    if (text.trim() === "") return unsolved(task, "empty-patch", "The patch is empty.");

    const run = await checkedByControls(task, await runTests(task, text, options), options);
    const evidence = {
      undone: run.undone,
      patch: Buffer.from(text, "latin1").toString(),
      logs: { agent: "", tests: run.log },
    };
    if (run.fault) return { ...faulted(task, run.fault), ...evidence };
    return { problemId: task.id, ...run.verdict, runTimeMs: 0, ...evidence };
  });
}

async function owningFaults(
  task: PatchTask,
  { signal }: TaskOptions,
  work: () => Promise<ProblemResult>,
): Promise<ProblemResult> {
  try {
    return await work();
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof InfrastructureError)) throw error;
    const code = error.code.toLowerCase().replaceAll("_", "-");
    return faulted(task, { owner: "infrastructure", code, message: error.message });
  }
}

/** The result of a problem that a fault ended. */
export function faulted(task: PatchTask, fault: Fault): ProblemResult {
  return { ...unsolved(task, fault.code, fault.message), fault };
}

/** The result of a problem whose tests were not run. */
export function unsolved(task: PatchTask, reason: string, explanation: string): ProblemResult {
  const evidence = { checks: [], undone: [], patch: "", logs: { agent: "", tests: "" } };
  const outcome = { problemId: task.id, solved: false, score: 0, reason };
  return { ...outcome, explanation, runTimeMs: 0, ...evidence };
}
