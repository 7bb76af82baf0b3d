import { decodeText, type SourceFile } from "@tallyproof/core";
import { localSandbox, type Sandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test } from "vitest";
import {
  adding,
  SHELL_FIX,
  shellAgent,
  shellTask,
  SOLVER,
  type Tree,
} from "../../test/patch-kit.js";
import { checkTasks } from "../check-tasks.js";
import { gradePatch, runProblem } from "../run-problem.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

const harborTask = (toml: string, more: Tree = {}) =>
  shellTask({ "task.toml": toml, "tests/expected.json": undefined, ...more });
const rewarding = (condition: string) =>
  `if ${condition}; then echo 1; else echo 0; fi > /logs/verifier/reward.txt`;

test.each([
  ['[environment]\nmemory = "8G"\nstorage = "20g"', { limits: { memoryMb: 8192, diskMb: 20480 } }],
  ['[environment]\nmemory = "1.5G"\nmemory_mb = 1536', { limits: { memoryMb: 1536 } }],
  ['[environment]\nworkdir = "/src"', { workdir: "/src" }],
  [
    '[agent]\nuser = "root"\n[verifier]\nuser = 7',
    { phases: { agent: { user: 0 }, verifier: { user: 7 } } },
  ],
  ['steps = []\n[environment]\ngpus = 0\nos = "Linux"\nallow_internet = false', { notes: [] }],
  ["[agent]\ntimeout = 5", { notes: ["agent.timeout is no key of Harbor's, and is ignored."] }],
  ["[environment]\nallow_internet = true", { notes: [expect.stringContaining("run without it")] }],
])("reads %j", (toml, settings) => {
  expect(harborTask(toml).settings).toMatchObject(settings);
});

test.each([
  ['[[steps]]\nname = "first"', "steps (a task in several steps)"],
  ['[environment]\ngpus = 1\n[verifier]\nenvironment_mode = "separate"', /environment_mode.*gpus/],
  ["[verifier.environment]\ncpus = 1", "verifier.environment ("],
  ['[environment]\nos = "windows"', "environment.os"],
  ['[environment.healthcheck]\ncommand = "true"', "environment.healthcheck"],
  ['[[environment.mcp_servers]]\nname = "a"', "environment.mcp_servers"],
  ['[agent]\nnetwork_mode = "allowlist"\nallowed_hosts = ["a.example"]', "agent.allowed_hosts"],
  ['[agent]\nuser = "alice"', "agent.user"],
  ['[verifier.env]\nKEY = "${PATH}"', "verifier.env.KEY"],
  ['[environment]\nmemory = "1G"\nmemory_mb = 512', "memory and memory_mb to agree"],
  ['[environment]\nmemory = "8GB"', "environment.memory"],
])("refuses %j by name", (toml, message) => {
  expect(() => harborTask(toml)).toThrow(message);
});

test("refuses a second container", () => {
  expect(() => harborTask("", { "environment/docker-compose.yaml": "" })).toThrow("Docker Compose");
});

test("the agent is not shown a canary", () => {
  const task = harborTask("", { "instruction.md": "<!-- a canary GUID -->\r\n\r\n# Fix it" });
  expect(task.statement).toBe("# Fix it");
});

test("each phase gets its own variables over the environment's, and never the host's", async () => {
  const toml = `[environment.env]\nALL = "1"\nWORD = "wrong"
    [solution.env]\nWORD = "right"\n[verifier.env]\nWANTED = "\${PATH:-right}"`;
  const task = harborTask(toml, {
    "solution/solve.sh": 'echo "$WORD" > answer.txt',
    "tests/test.sh": rewarding('[ "$ALL $WORD $(cat answer.txt)" = "1 wrong $WANTED" ]'),
  });
  expect((await checkTasks([task], { sandbox })).passed).toBe(1);
  const agent = shellAgent(`[ "$WORD/$WANTED" = wrong/ ] || exit 1; ${SOLVER}`);
  expect((await runProblem(task, agent, { sandbox })).reason).toBe("solved");
});

test("reward.json outranks reward.txt, unless the patch has planted it", async () => {
  const solved = async (script: string) => {
    const task = harborTask("", {
      "environment/repo/code.sh": `echo '{"reward": 1}' > "$1/reward.json"`,
      "tests/test.sh": `${rewarding("false")}\nsh code.sh /logs/verifier\n${script}`,
    });
    return (await gradePatch(task, SHELL_FIX, { sandbox })).solved;
  };
  expect([await solved("cat /logs/verifier/reward.json"), await solved("")]).toEqual([true, false]);
});

test.each([
  [{}, ["Dockerfile"], "FROM ready\n"],
  [
    { "environment/Dockerfile": undefined },
    ["Dockerfile", "files/repo/answer.txt"],
    'FROM ready\nCOPY ["files/","./"]\n',
  ],
])("a named image is used with %j", async (changes, paths, dockerfile) => {
  let context: readonly SourceFile[] = [];
  const build: Sandbox["build"] = (files) => {
    context = files;
    return Promise.reject(new Error("Seen."));
  };
  const task = harborTask('[environment]\ndocker_image = "ready"', changes);
  const engine = { ...sandbox, isolated: true, build };
  await expect(gradePatch(task, SHELL_FIX, { sandbox: engine })).rejects.toThrow("Seen.");
  expect(context.map(({ path }) => path)).toEqual(paths);
  expect(decodeText(context[0]?.bytes ?? "")).toBe(dockerfile);
});

test("an agent with no model still has the variables that Ridges sets", async () => {
  const reads = ": ${EVALUATION_RUN_ID?} ${RIDGES_MAX_COST_USD?} ${SANDBOX_PROXY_URL?}";
  const agent = shellAgent(`${reads}; [ "$AGENT_TIMEOUT" = 600 ] || exit 1; ${SOLVER}`);
  expect((await runProblem(shellTask(), agent, { sandbox })).reason).toBe("solved");
});

test("a script is started by its own first line", async () => {
  const task = harborTask("", {
    "solution/solve.sh": "#!/usr/bin/env node\nrequire('fs').writeFileSync('answer.txt', 'right')",
    "tests/test.sh": `#!/bin/bash -e\n${rewarding("false")}\ngrep right answer.txt\n${rewarding("true")}`,
  });
  expect((await checkTasks([task], { sandbox })).tasks[0]?.reason).toBe("sound");
});

test("what a .harborignore names is not copied", async () => {
  const task = harborTask("", {
    "tests/data/.harborignore": "*.log\n",
    "tests/data/a.log": "",
    "tests/data/a.txt": "",
    "tests/b.log": "",
    "tests/test.sh": rewarding('[ -f /tests/b.log ] && [ "$(ls -A /tests/data)" = a.txt ]'),
  });
  expect((await gradePatch(task, SHELL_FIX, { sandbox })).solved).toBe(true);
});

test("a program that a patch puts on the PATH cannot void its run", async () => {
  const task = harborTask(`[environment.env]\nPATH = "bin:${process.env.PATH ?? ""}"`, {
    "tests/test.sh": rewarding("false"),
  });
  const planted = `diff --git a/bin/rm b/bin/rm\nnew file mode 100755\n${adding("bin/rm", "exit 127")}`;
  const hook = `diff --git a/conftest.py b/conftest.py\nnew file mode 100644\n${adding("conftest.py", "1")}`;
  expect(await gradePatch(task, planted + hook, { sandbox })).toMatchObject({
    reason: "tests-failed",
    undone: [{ path: "conftest.py", action: "removed" }],
  });
});
