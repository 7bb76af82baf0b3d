import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test } from "vitest";
import {
  expecting,
  replacing,
  SHELL_FIX,
  shellAgent,
  shellTask,
  SOLVER,
} from "../../test/patch-kit.js";
import { gradePatches } from "./grade-patches.js";
import { runStages } from "./run-stages.js";
import { findUnsoundTasks } from "./unsound.js";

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

const alwaysFailing = {
  "a list of tests": { "tests/test.sh": 'echo "not ok 1 - answers"; echo 1..1' },
  "a reward": {
    "task.toml": "",
    "tests/expected.json": undefined,
    "tests/test.sh": "echo 0 > /logs/verifier/reward.txt",
  },
};

test.each(Object.entries(alwaysFailing))(
  "tests that fail every patch, by %s, are no miner's zero",
  async (_, files) => {
    const pool = [shellTask(files, "unsound"), sound];
    expect(await gradePatches(patches, pool, options)).toMatchObject({ score: 1, leftOut });
    expect(await findUnsoundTasks(pool, options)).toMatchObject(leftOut);
  },
);

test("a wrong patch cannot have a sound task left out", async () => {
  const wrong = new Map([["sound", replacing("answer.txt", "wrong", "worse")]]);
  expect(await gradePatches(wrong, [sound], options)).toMatchObject({ score: 0, leftOut: [] });
});

test("there is no score if most tasks are unsound", async () => {
  const twin = { ...unsound, id: "broken" };
  expect((await gradePatches(patches, [unsound, twin, sound], options)).status).toBe("no-score");
});
