import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { minerViewFormat } from "@tallyproof/patch-tasks";
import { describe, expect, test } from "vitest";
import {
  adding,
  expecting,
  repositoryOf,
  SHELL_FIX,
  shellTaskTree,
  type Tree,
  writeTree,
} from "../../../patch-tasks/test/patch-kit.js";
import { polyglotSet } from "../../../patch-tasks/test/polyglot-set.js";
import { completion, standInUpstream } from "../../../gateway/test/stand-in-upstream.js";
import { runCommand, scratchFolder } from "../../test/run-command.js";
import { tasksCommand } from "./tasks.js";

const examples = fileURLToPath(new URL("../../../../examples/patch-tasks", import.meta.url));
const hasPython = spawnSync("python3", ["--version"]).status === 0;
const tasks = (...args: string[]) => runCommand(tasksCommand, ["tasks", ...args]);
const locally = (...args: string[]) => tasks(...args, "--sandbox", "local");
const oneStage = (problems: number) => {
  const stages = JSON.stringify([{ name: "final", problems, validators: 1, passAt: 0.5 }]);
  return ["--stages", join(writeTree({ "stages.json": stages }), "stages.json")];
};

function poolOf(changes: Record<string, Tree>): string {
  const root = scratchFolder();
  for (const [id, tree] of Object.entries(changes)) writeTree(shellTaskTree(tree), join(root, id));
  return root;
}

test("the example agents solve all, some and none of the tasks", async () => {
  const agents = ["all", "some", "none"].flatMap((n) => [
    "--agent",
    `${examples}/agents/solves-${n}`,
  ]);
  const pool = hasPython
    ? [`${examples}/tasks`, ...oneStage(6)]
    : [`${examples}/tasks/javascript`, ...oneStage(3)];
  const { stdout } = await locally("run", ...pool, ...agents);
  expect(stdout).toMatch(/solves-all +scored +1\.0000/);
  expect(stdout).toMatch(/solves-some +scored +0\.6667/);
  expect(stdout).toMatch(/solves-none +out at final +0\.0000/);
  expect(stdout).toContain("Protected: conftest.py removed.");
});

test.runIf(hasPython)("with python3: the Python examples and an exercise are sound", async () => {
  const out = scratchFolder();
  await tasks("import", "polyglot", writeTree(polyglotSet.python), "--out", out);
  expect((await locally("check", out)).stdout).toContain("1 of 1 task passed");
  expect((await locally("check", `${examples}/tasks/python`)).stdout).toContain("3 of 3 tasks");
});

test("check prints passed, total and tasks, and exits 1 for a refused task", async () => {
  const pool = poolOf({ good: {}, unproven: { "solution/solve.sh": undefined } });
  const result = await locally("check", pool, "--json");
  expect(result.code).toBe(1);
  expect(result.json()).toMatchObject({
    passed: 1,
    total: 2,
    tasks: [{}, { reason: "no-reference" }],
  });
  expect((await locally("check", pool, "--task", "good")).code).toBe(0);
});

test("grades predictions and patch files, over all tasks", async () => {
  const pool = poolOf({ a: {}, b: {} });
  const rows = ["a", "stray"].map((id) => ({ instance_id: id, model_patch: SHELL_FIX }));
  const folder = writeTree({ "all.json": JSON.stringify(rows), "b.diff": SHELL_FIX });
  const predicted = await locally("run", pool, "--predictions", join(folder, "all.json"), "--json");
  expect(predicted.json()).toMatchObject({
    score: 0.5,
    results: [{ reason: "solved" }, { reason: "no-patch" }],
    unknownIds: ["stray"],
  });
  expect((await locally("run", pool, "--patch", folder)).stdout).toContain("Solved 1 of 2 tasks");
});

test("imports exercises, rows and a commit", async () => {
  const out = ["--out", scratchFolder()];
  const row = {
    ...{ instance_id: "a__b-1", repo: "a/b", base_commit: "c", problem_statement: "Wrong." },
    ...{ test_patch: adding("t.py", "x"), FAIL_TO_PASS: ["t.py::a"], PASS_TO_PASS: [] },
  };
  const inputs = writeTree({
    ...polyglotSet.go,
    "rows.jsonl": JSON.stringify(row),
    issue: "Wrong.",
  });
  const repository = repositoryOf(
    { a: "1" },
    { b: "2", "tests/t": "[ -f b ] && echo ok; echo 1..1" },
  );
  const how = ["--test-command", "sh tests/t", "--results", "tap", "--runs", "1", "--id", "fix"];
  await tasks("import", "polyglot", inputs, ...out);
  await tasks("import", "swe-bench", join(inputs, "rows.jsonl"), ...out);
  const issue = ["--issue", join(inputs, "issue")];
  const { stdout } = await locally(
    "import",
    "commit",
    repository,
    "HEAD",
    ...issue,
    ...how,
    ...out,
  );
  expect(stdout).toContain("Imported 1 task");
  expect(readdirSync(out[1] ?? "")).toEqual(["a__b-1", "fix", "go-double-it"]);
});

test.each([
  [[], "Pass --agent, --patch or --predictions"],
  [["--patch", "a", "--seed", "1"], "cannot be used with"],
  [["--patch", "a", "--model", "m"], "cannot be used with"],
  [["--patch", "other.diff"], "which task other.diff is for"],
  [["--patch", "a", "--task", "c"], 'has no task "c"'],
  [["--agent", `${examples}/tasks`], "no way to start the agent"],
])("run %j is bad input", async (args, message) => {
  const { code, stderr } = await locally("run", poolOf({ a: {}, b: {} }), ...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe("hidden results", () => {
  const marked = {
    "tests/test.sh":
      'echo "# LOG_MARKER"; grep -q right answer.txt || printf "not "; echo "ok - NAME_MARKER"; echo 1..1',
    "tests/expected.json": expecting({ failToPass: ["NAME_MARKER"] }),
  };
  const agent = {
    "tallyproof.json": '{"command": ["node", "agent.mjs"]}',
    "agent.mjs": `
      const body = JSON.stringify({ messages: [{ role: "user", content: "Help" }] });
      const url = process.env.OPENAI_BASE_URL + "/chat/completions";
      const reply = await (await fetch(url, { method: "POST", body })).json();
      const text = reply.choices[0].message.content;
      console.error(text);
      console.log(${JSON.stringify(SHELL_FIX.trimEnd())}, text);`,
  };

  async function runMarked(task: Tree, ...flags: string[]) {
    const upstream = await standInUpstream(() => completion({ content: "REPLY_MARKER" }));
    const out = scratchFolder();
    const model = ["--upstream", upstream.url, "--price-prompt", "1000", "--price-output", "2000"];
    const args = [poolOf({ TASK_MARKER: task }), "--agent", writeTree(agent), ...oneStage(1)];
    const result = await locally(
      "run",
      ...args,
      ...model,
      "--out",
      out,
      "--attempts",
      "1",
      ...flags,
    );
    const read = (folder: string) =>
      readdirSync(join(out, folder)).map((name) => readFileSync(join(out, folder, name), "utf8"));
    return { ...result, read, seen: [result.stdout, result.stderr, ...read("miners")].join() };
  }

  test("the miner sees score, cost and run time, and no marker", async () => {
    const { stdout, seen, read } = await runMarked(marked, "--miner-view", "--json");
    expect(minerViewFormat.parse(stdout)).toMatchObject({ score: 1, costUsd: 0.02 });
    expect(seen).not.toContain("MARKER");
    for (const kind of ["NAME", "LOG", "REPLY"])
      expect(read("private")[0]).toContain(`${kind}_MARKER`);
  });

  test("nor does an error hold one", async () => {
    const broken = { ...marked, "tests/test.sh": "echo LOG_MARKER NAME_MARKER" };
    const forMiner = await runMarked(broken, "--miner-view", "--json");
    expect(forMiner.code).toBe(3);
    expect(forMiner.seen).not.toContain("MARKER");
    expect((await runMarked(broken)).stderr).toContain("LOG_MARKER");
  });
});

test("a task that is unsupported or unsound is left out, and stops no pool", async () => {
  const pool = poolOf({
    plain: {},
    steps: { "task.toml": '[[steps]]\nname = "first"' },
    unsound: { "tests/expected.json": expecting({ failToPass: ["[100%]"] }) },
  });
  const out = scratchFolder();
  const checked = await locally("check", pool, "--out", out);
  expect(checked.stdout).toContain("1 of 3 tasks passed");
  expect([checked.code, readdirSync(out)]).toEqual([1, ["plain"]]);
  expect((await locally("check", pool, "--task", "plain")).code).toBe(0);
  expect((await locally("check", pool, "--task", "steps")).stderr).toContain("several steps");

  // The idle agent never meets the unsound task's fault, and is run again without it.
  const agent = (command: string) => writeTree({ "tallyproof.json": JSON.stringify({ command }) });
  const agents = ["--agent", agent("true"), "--agent", agent("echo right > answer.txt; git diff")];
  const run = await locally("run", pool, ...agents, ...oneStage(2), "--attempts", "1", "--json");
  expect(run.stderr).toMatch(/Left out steps: [^]*Left out unsound: /);
  const stages = [{ problems: 1 }];
  expect(JSON.parse(run.stdout).agents).toMatchObject([
    { score: 0, stages },
    { score: 1, stages },
  ]);
});
