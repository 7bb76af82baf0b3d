import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shellTaskTree, type Tree, writeTree } from "../../test/patch-kit.js";
import { loadTasks } from "./load-tasks.js";

function poolOf(tasks: Record<string, Tree>): string {
  const root = writeTree({});
  for (const [name, changes] of Object.entries(tasks)) {
    writeTree(shellTaskTree(changes), join(root, name));
  }
  return root;
}

test("finds tasks at any depth, and hashes their content alone", async () => {
  const root = poolOf({ "z/b": {}, a: { "tests/.DS_Store": "x" }, c: { "tests/test.sh": "true" } });
  const [a, b, c] = await loadTasks(root);
  expect([a?.id, b?.id, c?.id]).toEqual(["a", "b", "c"]);
  expect(a?.hash).toBe(b?.hash);
  expect(a?.hash).not.toBe(c?.hash);
});

test("reads Harbor's settings from a file saved on Windows", async () => {
  const toml =
    "\uFEFF[verifier]\r\ntimeout_sec = 1.5\r\n[environment]\r\nmemory_mb = 64\r\ngpus = 0";
  const [task] = await loadTasks(poolOf({ a: { "task.toml": toml } }));
  expect(task?.settings).toMatchObject({ testTimeoutMs: 1500, limits: { memoryMb: 64 } });
});

test.each<[Tree, string]>([
  [{ "task.toml": undefined }, "has no task.toml"],
  [{ "tests/test.sh": undefined }, "has no tests/test.sh"],
  [{ "tests/expected.json": undefined }, "has no tests/expected.json"],
  [{ "task.toml": "[agent" }, "task.toml: Invalid TOML"],
  [{ "task.toml": '[agent]\ntimeout_sec = "1m"' }, "agent.timeout_sec is wrong"],
  [{ "task.toml": "[metadata.tallyproof]\nprotect = []" }, '"protect"'],
])("says what is wrong with %j", async (changes, message) => {
  await expect(loadTasks(poolOf({ a: changes }))).rejects.toThrow(message);
});

test("refuses no tasks, two of one name, and a link", async () => {
  await expect(loadTasks(poolOf({}))).rejects.toThrow("holds no task");
  await expect(loadTasks(poolOf({ "x/a": {}, "y/a": {} }))).rejects.toThrow("have one name");
  const root = poolOf({ a: {} });
  symlinkSync("../../solution", join(root, "a/environment/repo/peek"));
  await expect(loadTasks(root)).rejects.toThrow("peek is a link");
});

test("a task that changes after loading is not run under its old hash", async () => {
  const root = poolOf({ a: {} });
  const [task] = await loadTasks(root);
  writeTree({ "a/tests/test.sh": "true" }, root);
  await expect(task?.files()).rejects.toThrow("changed while it was in use");
});

test("a task that cannot be loaded can be left out, unless it is the only one", async () => {
  const steps = { "task.toml": '[[steps]]\nname = "first"', "instruction.md": undefined };
  const leftOut: unknown[] = [];
  const options = { onLeftOut: (task: unknown) => leftOut.push(task) };
  expect(await loadTasks(poolOf({ plain: {}, steps }), options)).toMatchObject([{ id: "plain" }]);
  expect(leftOut).toMatchObject([{ name: "steps", reason: "unsupported-task" }]);
  await expect(loadTasks(poolOf({ steps }), options)).rejects.toThrow("several steps");
});
