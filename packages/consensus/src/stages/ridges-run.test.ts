import { expect, test } from "vitest";
import { outcomeFromRidgesRun, type RidgesRun } from "./ridges-run.js";

test.each<[RidgesRun, boolean, string?]>([
  [{ reward: 1.5 }, true],
  [{ reward: 0.99 }, false],
  [{ reward: 0, tests: ["pass"] }, false],
  [{ tests: ["pass", "pass"] }, true],
  [{ tests: ["pass", "skip"] }, false],
  [{ tests: [] }, false],
  [{ reward: 1, tests: null, errorCode: null }, true],
  [{ errorCode: 1020 }, false, "submission"],
  [{ errorCode: 2000 }, false, "infrastructure"],
])("%j is solved: %s", (run, solved, owner) => {
  const outcome = outcomeFromRidgesRun("p", run);
  expect([outcome.solved, outcome.fault?.owner]).toEqual([solved, owner]);
});

test("a reward that is no number is refused rather than held against the agent", () => {
  expect(() => outcomeFromRidgesRun("p", { reward: NaN })).toThrow("The reward of p is NaN");
});
