import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test } from "vitest";
import { expecting, SHELL_FIX, shellAgent, shellTask, SOLVER } from "../../test/patch-kit.js";
import { gradePatches } from "./grade-patches.js";
import { runStages } from "./run-stages.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

const options = { sandbox, maxAttempts: 1 };
const sound = shellTask({}, "sound");
const unsound = shellTask({ "tests/expected.json": expecting({ failToPass: ["["] }) }, "unsound");
const broken = shellTask({ "tests/test.sh": "no-such-runner" }, "broken");
const patches = new Map(["sound", "unsound", "broken"].map((id) => [id, SHELL_FIX]));
const leftOut = [{ name: "unsound", reason: "unsound-task" }];

test("a task that fails its own reference is left out of the total", async () => {
  const graded = await gradePatches(patches, [unsound, sound], options);
  expect(graded).toMatchObject({ status: "complete", score: 1, total: 1, leftOut });
});

test("the stages are drawn again without it", async () => {
  const stages = [{ name: "final", problems: 2, validators: 1 }];
  const run = await runStages(shellAgent(SOLVER), [unsound, sound], {
    ...options,
    seed: "a",
    stages,
  });
  expect(run).toMatchObject({ status: "scored", score: 1, leftOut });
});

test("there is no score if no task is left, or if a runner does not work", async () => {
  expect((await gradePatches(patches, [unsound], options)).status).toBe("no-score");
  expect((await gradePatches(patches, [broken, sound], options)).status).toBe("no-score");
});
