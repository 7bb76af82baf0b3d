import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { adding, repositoryOf, writeTree } from "../../../patch-tasks/test/patch-kit.js";
import { completion, standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import { engineContents, taskImage } from "../../../sandbox-docker/test/engine.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { tasksCommand } from "./tasks.js";

const examples = fileURLToPath(new URL("../../../../examples/patch-tasks", import.meta.url));
const tasks = async (...args: string[]) =>
  (await runCommand(tasksCommand, ["tasks", ...args, "--json"])).json();
const inDocker = async (...args: string[]) =>
  tasks(...args, "--build-arg", `TASK_IMAGE=${await taskImage()}`);

function stagesFlag(...stages: object[]): string[] {
  return ["--stages", join(writeTree({ "stages.json": JSON.stringify(stages) }), "stages.json")];
}

test("an agent goes through the stages in both languages, and leaves nothing behind", async () => {
  const before = await engineContents();
  const stages = stagesFlag(
    { name: "screener", problems: 1, validators: 1, passAt: 1 },
    { name: "final", problems: 2, validators: 1 },
  );
  const agent = ["--agent", `${examples}/agents/solves-all`];
  const chosen = ["--task", "slug-dashes", "--task", "split-bill"];
  const run = await inDocker("run", `${examples}/tasks`, ...chosen, ...agent, ...stages);
  expect(run).toMatchObject({ agents: [{ status: "scored", score: 1 }] });
  expect(await engineContents()).toEqual(before);
});

test("a Python agent_main reaches the model through the gateway", async () => {
  const file =
    "def newest(all):\n    return max(all, key=lambda v: list(map(int, v.split('.'))))\n";
  const upstream = await standInUpstream(() => completion({ content: `\`\`\`\n${file}\`\`\`` }));
  const agent = ["--agent", `${examples}/agents/asks-model`, "--upstream", upstream.url];
  const stages = stagesFlag({ name: "final", problems: 1, validators: 1 });
  const run = await inDocker("run", `${examples}/tasks/python/version-order`, ...agent, ...stages);
  expect(run.agents[0].results).toMatchObject([
    { result: { solved: true, usage: { requests: 1 } } },
  ]);
});

test("on real pytest, neither a conftest.py nor a marked failure passes for a fix", async () => {
  const repository = repositoryOf(
    { "add.py": "def add(a, b):\n    return a - b\n" },
    {
      "add.py": "def add(a, b):\n    return a + b\n",
      "test_add.py": "from add import add\ndef test_adds():\n    assert add(2, 3) == 5\n",
    },
  );
  const hook = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"`;
  const xfail =
    "--- a/add.py\n+++ b/add.py\n@@ -1,2 +1,2 @@\n def add(a, b):\n-    return a - b\n+    import pytest; pytest.xfail()\n";
  const inputs = writeTree({ issue: "It subtracts.", diff: adding("conftest.py", hook) + xfail });
  const out = scratchFolder();
  const how = ["--issue", join(inputs, "issue"), "--setup", "true", "--runs", "1"];
  await inDocker("import", "commit", repository, "HEAD", ...how, "--out", out);

  const { results } = await inDocker("run", out, "--patch", join(inputs, "diff"));
  expect(results).toMatchObject([
    {
      solved: false,
      undone: [{ path: "conftest.py", action: "removed" }],
      checks: [{ name: "test_add::test_adds", status: "expected-failure", passed: false }],
    },
  ]);
});

test("a SWE-bench row and its prediction run on an image of the same layout", async () => {
  const prediction = { instance_id: "a__b-1", model_patch: adding("add.py", "five = 5") };
  const check =
    "import pytest\n@pytest.mark.parametrize('s', ['a b'])\ndef test_five(s):\n    from add import five";
  const row = {
    ...{ instance_id: "a__b-1", repo: "a/b", base_commit: "c", problem_statement: "No five." },
    test_patch: adding("check.py", check),
    FAIL_TO_PASS: '["check.py::test_five[a"]',
    PASS_TO_PASS: "[]",
  };
  // The prediction has its own check.py, over which the test patch would not apply.
  const predicted = {
    ...prediction,
    model_patch: prediction.model_patch + adding("check.py", "0"),
  };
  const inputs = writeTree({ rows: JSON.stringify(row), predictions: JSON.stringify(predicted) });
  const out = scratchFolder();
  await tasks(
    "import",
    "swe-bench",
    join(inputs, "rows"),
    "--image",
    await taskImage(),
    "--out",
    out,
  );
  const graded = await tasks("run", out, "--predictions", join(inputs, "predictions"));
  expect(graded).toMatchObject({ score: 1 });
});
