import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { drawProblems } from "@tallyproof/consensus";
import { groupBy } from "@tallyproof/core/internal";
import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test, vi } from "vitest";
import { shellAgent, shellTask, writeTree } from "../../test/patch-kit.js";
import type { ProblemResult } from "../problem-result.js";
import { runProblem, unsolved } from "../run-problem.js";
import { evaluateAgent } from "./evaluate-agent.js";
import { folderJournal } from "./journal.js";
import { runStages } from "./run-stages.js";

// The scheduling is under test here, over more problems than are worth running for real.
vi.mock(import("../run-problem.js"), async (original) => ({
  ...(await original()),
  runProblem: vi.fn(),
}));
// Test files share the modules that they load, and a mock holds only for those loaded after it.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock(import("../run-problem.js"));
  vi.resetModules();
});

const pool = Array.from({ length: 200 }, (_, index) => shellTask({}, `task-${index}`));
const agent = shellAgent("");
const options = { sandbox: localSandbox(), seed: "7", retryDelayMs: 0 };
const draws = drawProblems({ seed: "7", pool: pool.map(({ id }) => id) });
const ours = { owner: "infrastructure", code: "engine-down", message: "Down." } as const;

/** Makes each problem end as `ending` says, and counts what is run. */
function playing(ending: (id: string, earlierRuns: number) => Partial<ProblemResult>) {
  const seen = { ids: [] as string[], running: 0, mostAtOnce: 0 };
  vi.mocked(runProblem).mockImplementation(async (task) => {
    const earlierRuns = seen.ids.filter((id) => id === task.id).length;
    seen.ids.push(task.id);
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++seen.running);
    await setImmediate();
    seen.running--;
    return { ...unsolved(task, "played", ""), runTimeMs: 10, ...ending(task.id, earlierRuns) };
  });
  return seen;
}

test("screeners get 20 problems each, and three validators share one draw of 50", async () => {
  const seen = playing(() => ({ solved: true }));
  const run = await runStages(agent, pool.toReversed(), { ...options, concurrency: 5 });
  expect(run).toMatchObject({ status: "scored", score: 1, runTimeMs: 1900 });
  const shares = groupBy(run.results, ({ stage, validator }) => `${stage} ${validator}`);
  const problems = [...shares.values()].map((share) => share.map(({ result }) => result.problemId));
  expect(problems).toEqual([draws[0], draws[1], draws[2], draws[2], draws[2]]);
  expect(seen.mostAtOnce).toBe(5);
});

test("a problem that one validator of three misses earns nothing", async () => {
  const flaky = draws[2]?.slice(0, 5) ?? [];
  playing((id, earlierRuns) => ({ solved: !(flaky.includes(id) && earlierRuns === 1) }));
  expect((await runStages(agent, pool, options)).score).toBe(0.9);
});

test("stops at the twelfth miss, when 45% of 20 is out of reach", async () => {
  const seen = playing(() => ({ solved: false }));
  const run = await runStages(agent, pool, { ...options, concurrency: 1 });
  expect(run).toMatchObject({ status: "eliminated", score: 0 });
  expect(seen.ids).toHaveLength(12);
});

test("after an interruption it resumes, and repeats no finished problem", async () => {
  const folder = writeTree({});
  const stages = [
    { name: "screener", problems: 4, validators: 1 },
    { name: "final", problems: 4, validators: 2 },
  ];
  const resumable = { ...options, stages, journal: folderJournal(folder) };
  const interruption = new AbortController();
  const seen = playing(() => {
    if (seen.ids.length >= 7) interruption.abort(new Error("Interrupted"));
    return { solved: true };
  });
  const first = runStages(agent, pool, { ...resumable, signal: interruption.signal });
  await expect(first).rejects.toThrow("Interrupted");
  expect(readdirSync(folder).length).toBeLessThan(12);

  expect(await runStages(agent, pool, resumable)).toMatchObject({ score: 1, runTimeMs: 120 });
  expect(seen.ids).toHaveLength(12);
  await runStages(shellAgent("another agent"), pool, resumable);
  expect(seen.ids).toHaveLength(24);
});

test("our lasting fault gives no score, and is tried again on resuming", async () => {
  const stages = [{ name: "only", problems: 3, validators: 1 }];
  const resumable = { ...options, stages, concurrency: 1, journal: folderJournal(writeTree({})) };
  const seen = playing((id, runs) =>
    id === "task-1" && runs < 3 ? { fault: ours } : { solved: true },
  );
  const run = () => runStages(agent, pool.slice(0, 3), resumable);
  expect(await run()).toMatchObject({ status: "no-score", score: null, fault: ours });
  expect(await run()).toMatchObject({ status: "scored", score: 1 });
  expect(seen.ids.toSorted()).toEqual(["task-0", ...Array(4).fill("task-1"), "task-2"]);
});

test("one evaluation stops when told to, and adds up what was spent", async () => {
  const usage = { model: "m", requests: 1, promptTokens: 1, outputTokens: 1, costUsd: 0.1 };
  playing(() => ({ usage }));
  const shouldStop = (outcomes: readonly unknown[]) => outcomes.length >= 3;
  const evaluation = await evaluateAgent(agent, pool, { ...options, concurrency: 1, shouldStop });
  expect(evaluation).toMatchObject({ status: "stopped", costUsd: 0.3, runTimeMs: 30 });
  const outcome = { problemId: "task-0", solved: false, score: 0, reason: "played" };
  expect(evaluation.outcomes[0]).toEqual(outcome);
});
