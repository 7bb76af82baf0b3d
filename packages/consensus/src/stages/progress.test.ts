import { expect, test } from "vitest";
import { outcome, problemIds } from "../../test/outcomes.js";
import { planStages } from "./plan.js";
import { type StageJob, stageProgress, type StageRun } from "./progress.js";

const plan = planStages({ seed: "1", pool: problemIds(120), validators: ["a", "b", "c"] });

/** Runs one job at a time to the end. `position` is the problem's place in its stage. */
function drive(mark: (job: StageJob, position: number) => string) {
  const runs: StageRun[] = [];
  for (;;) {
    const progress = stageProgress(plan, runs);
    const job = progress.status === "pending" ? progress.jobs[0] : undefined;
    if (!job) return { progress, runs };
    const ids = plan.find(({ name }) => name === job.stage)?.problemIds ?? [];
    runs.push({ ...job, outcome: outcome(job.problemId, mark(job, ids.indexOf(job.problemId))) });
  }
}

function solving(first: number, second: number, last: number) {
  const counts: Record<string, number> = { "screener-1": first, "screener-2": second };
  return drive((job, position) => (position < (counts[job.stage] ?? last) ? "+" : "-"));
}

test("9 of 20 and 12 of 20 pass the screeners exactly", () => {
  const { progress, runs } = solving(9, 12, 30);
  expect(progress).toMatchObject({ status: "scored", score: 0.6 });
  expect(runs).toHaveLength(20 + 20 + 3 * 50);
  expect(stageProgress(plan, runs.toReversed())).toEqual(progress);
});

test("one problem fewer fails each screener", () => {
  const failed = { status: "eliminated", reason: "below-threshold" };
  expect(solving(8, 20, 50).progress).toMatchObject({ ...failed, stage: "screener-1" });
  expect(solving(9, 11, 50).progress).toMatchObject({ ...failed, stage: "screener-2" });
});

test.each([
  [0.8, 36, "scored"],
  [0.8, 35, "eliminated"],
  [0.801, 36, "eliminated"],
])("at 90%% of a leader on %d, %d of 50 is %s", (leaderScore, solved, status) => {
  const pool = problemIds(50);
  const stages = [{ name: "s", problems: 50, validators: 1, leaderShare: 0.9 }];
  const led = planStages({ seed: "1", pool, validators: ["a"], stages, leaderScore });
  const runs = pool.map((id, index) => ({
    stage: "s",
    validator: "a",
    outcome: outcome(id, index < solved ? "+" : "-"),
  }));
  expect(stageProgress(led, runs).status).toBe(status);
});

test("stops at the twelfth miss, when 45% is out of reach", () => {
  const { progress, runs } = drive(() => "x");
  expect(progress).toMatchObject({ status: "eliminated", reason: "threshold-out-of-reach" });
  expect(runs).toHaveLength(12);
});

test("our faults are counted and run again, and cost the agent nothing", () => {
  const { progress, runs } = drive((job, position) => (position < 2 && job.faults < 2 ? "!" : "+"));
  expect(progress).toMatchObject({ status: "scored", score: 1 });
  expect(runs).toHaveLength(190 + 5 * 2 * 2);
});

test("refuses runs from another plan", () => {
  const run = { stage: "final", validator: "a", outcome: outcome("p0", "+") };
  expect(() => stageProgress(plan, [run])).toThrow('A run is of stage "final"');
});
