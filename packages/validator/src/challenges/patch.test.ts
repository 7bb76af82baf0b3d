import { patchRules, patchRulesV2 } from "@tallyproof/ledger";
import { localSandbox } from "@tallyproof/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { expecting, shellAgent, shellTask, SOLVER } from "../../../patch-tasks/test/patch-kit.js";
import { folderAsset } from "../store/sources.js";
import { patchChallenge } from "./patch.js";

const task = shellTask();
const poolOf = (size: number) => Array.from({ length: size }, (_, n) => ({ ...task, id: `t${n}` }));

async function draws(size: number, seed = "seed") {
  const tasks = poolOf(size);
  const stages = await patchChallenge({ tasks, version: 2 }).plan({ model: null });
  expect(new Set(stages.map(({ seedName }) => seedName))).toEqual(new Set(["pool"]));
  return stages.map((stage) => patchRulesV2.draw({ stage, seed }, tasks));
}

test.each([
  [200, 90, 0],
  [90, 90, 0],
  [70, 70, 0],
  [60, 60, 10],
  [50, 50, 20],
])("of %d tasks patch@2 draws %d, and %d of the final's in a screener", async (size, all, seen) => {
  const [first = [], second = [], final = []] = await draws(size);
  expect([first, second, final].map((ids) => new Set(ids).size)).toEqual([20, 20, 50]);
  expect(new Set([...first, ...second, ...final]).size).toBe(all);
  expect(final.filter((id) => first.includes(id) || second.includes(id))).toHaveLength(seen);
});

test("another seed gives another final", async () => {
  expect((await draws(90, "a"))[2]?.toSorted()).not.toEqual((await draws(90, "b"))[2]?.toSorted());
});

test("patch@2 leaves out a task that fails its reference, and no one validator can", async () => {
  const sandbox = localSandbox();
  onTestFinished(() => sandbox.close());
  const unsound = shellTask({ "tests/expected.json": expecting({ failToPass: ["["] }) }, "unsound");
  const challenge = patchChallenge({ tasks: [task, unsound], version: 2 });
  const stages = [{ name: "final", problems: 2, validators: 2 }];
  const [stage] = await challenge.plan({ stages, model: null });
  const journal = { read: () => Promise.resolve(undefined), write: () => Promise.resolve() };
  const run = { stage, seed: "seed" };
  const evidence = await challenge.run({ ...run, files: shellAgent(SOLVER), sandbox, journal });
  expect(evidence).toMatchObject({ leftOut: ["unsound"], outcomes: [{ solved: true }] });
  expect(challenge.grade(run, evidence).score).toBe(1);
  expect(challenge.allSolved(run, [evidence, evidence])).toBe(1);

  const failed = { problemId: "unsound", solved: false, score: 0, reason: "tests-failed" };
  const other = { ...evidence, leftOut: [], outcomes: [...evidence.outcomes, failed] };
  expect(challenge.allSolved(run, [evidence, other])).toBe(0.5);
  const none = { ...evidence, leftOut: ["answer", "unsound"], outcomes: [] };
  expect(() => challenge.grade(run, none)).toThrow("More than half");
  expect(() => patchRules.grade(run, evidence)).toThrow("have no outcome");
});

test.each([patchRules, patchRulesV2])(
  "$id says nothing of a pinned pool in its terms",
  async (rules) => {
    const files = ["a", "b", "c"].flatMap((id) =>
      ["task.toml", "instruction.md", "tests/test.sh", "environment/Dockerfile"].map((path) => ({
        path: `pool/${id}/${path}`,
        bytes: Buffer.alloc(0),
      })),
    );
    const assets = { tasks: folderAsset(files) };
    const challenge = patchChallenge({ tasks: [], version: rules === patchRules ? 1 : 2 });
    const stages = [{ name: "final", problems: 3, validators: 1 }];
    const [stage] = await challenge.plan({ stages, model: null }, assets);
    expect(stage.terms).toEqual({ problems: 3, model: null });
    // Whichever pool the evidence names.
    expect(rules.draw({ stage, seed: "1", assets }, poolOf(3)).sort()).toEqual(["a", "b", "c"]);
  },
);
