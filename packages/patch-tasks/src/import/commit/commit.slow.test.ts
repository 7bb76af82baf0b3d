import { symlinkSync } from "node:fs";
import { join } from "node:path";
import type { TestStatus } from "@tallyproof/grader/test-results";
import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test } from "vitest";
import { filesOf, git, repositoryOf, type Tree, writeTree } from "../../../test/patch-kit.js";
import { checkTasks } from "../../check-tasks.js";
import { filesUnder } from "../../task/task.js";
import { type CommitOptions, importCommit } from "./commit.js";
import { sortTests } from "./sort-tests.js";
import { detectToolchain } from "./toolchain.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

const importFrom = (repository: string, more: Partial<CommitOptions> = {}) =>
  importCommit({
    repository,
    commit: "HEAD",
    statement: "It is wrong.",
    sandbox,
    runs: 1,
    ...more,
  });

const nodeTest = (name: string, check: string) =>
  `require("node:test")("${name}", () => require("node:assert")(${check}));\n`;

test("makes a task that passes its check from a fix on Node's runner", async () => {
  const oldTest = nodeTest("keeps zero", 'require("../add.js")(2, 0) === 2');
  const repository = repositoryOf(
    { "add.js": "module.exports = (a, b) => a - b;\n", "test/add.test.js": oldTest },
    {
      "add.js": "module.exports = (a, b) => a + b;\n",
      "package.json": "{}",
      "test/add.test.js": oldTest + nodeTest("adds", 'require("../add.js")(2, 3) === 5'),
    },
    { "later.txt": "Not the agent's to see." },
  );
  const { tasks } = await importFrom(repository, { commit: "HEAD~1", id: "add" });
  expect(tasks).toMatchObject([
    {
      id: "add",
      expected: { failToPass: ["adds"], passToPass: ["keeps zero"] },
      settings: { editable: ["/package.json"] },
    },
  ]);
  const tree = filesUnder("environment/repo", (await tasks[0]?.files()) ?? []);
  expect(tree.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()])).toEqual([
    ["add.js", "module.exports = (a, b) => a - b;\n"],
    ["test/add.test.js", oldTest],
  ]);
  expect(await checkTasks(tasks, { sandbox })).toMatchObject({ passed: 1 });
});

const byShell = {
  tests: { command: "sh checks.sh", results: "tap" },
  testPaths: ["checks.sh"],
} as const;
const point = (name: string, check: string) => `${check} || printf "not "; echo "ok - ${name}"\n`;

test("drops a flaky test, and keeps the repository's links", async () => {
  const counter = join(writeTree({}), "runs");
  const repository = repositoryOf({ state: "broken" });
  symlinkSync("state", join(repository, "link"));
  git(repository, "add", "-A");
  git(repository, "commit", "-qm", "Link");
  const checks = [
    point("mended", "grep -q mended link"),
    point("flaky", `echo >> ${counter}; [ $(wc -l < ${counter}) != 3 ]`),
    point("hopeless", "false"),
  ];
  writeTree({ state: "mended", "checks.sh": `${checks.join("")}echo 1..3` }, repository);
  git(repository, "add", "-A");
  git(repository, "commit", "-qm", "Fix");

  const { tasks, leftOut } = await importFrom(repository, { ...byShell, runs: 2 });
  expect(tasks[0]?.expected).toMatchObject({ failToPass: ["mended"], passToPass: [] });
  expect(leftOut).toMatchObject([
    { name: "flaky", reason: "flaky" },
    { name: "hopeless", reason: "never-passes" },
  ]);
});

test.each<[Tree, Partial<CommitOptions>, string]>([
  [{ a: "2" }, {}, "changes no test file"],
  [{ "a.test.js": "" }, {}, "changes only tests"],
  [{ a: "2" }, { commit: "HEAD~1" }, "has no parent"],
  [{ a: "2" }, { commit: "--all" }, "is no commit"],
  [{ a: "2", "tests/a.lua": "" }, {}, "Pass a test command"],
  [{ a: "2", "checks.sh": "echo oops" }, byShell, "passes even with the fix"],
  [{ a: "2", "checks.sh": "echo ok; echo 1..1" }, byShell, "1 passed without it too"],
])("refuses %j with %j", async (changes, options, message) => {
  await expect(importFrom(repositoryOf({ a: "1" }, changes), options)).rejects.toThrow(message);
});

test("a test that is flaky only before the fix is dropped too", () => {
  const run = (status: TestStatus) => ({ tests: [{ name: "a", status }] });
  const sorted = sortTests([run("failed"), run("passed")], [run("passed"), run("passed")]);
  expect(sorted).toMatchObject({ failToPass: [], passToPass: [], leftOut: [{ reason: "flaky" }] });
});

test.each<[string, Tree, string]>([
  [
    "t/test_a.py",
    { "t/test_b.py": "import pytest", "u/test_c.py": "" },
    "xml t/test_a.py t/test_b.py",
  ],
  ["test_a.py", {}, "unittest_junit.py"],
  ["a.test.ts", { "package.json": '{"devDependencies": {"vitest": "4"}}' }, "vitest run"],
  ["a.spec.js", { "package.json": '{"devDependencies": {"jest": "29"}}' }, "jest --json"],
  ["pkg/a_test.go", {}, "go test -json ./pkg"],
  ["tests/a.rs", {}, "cargo test"],
])("guesses how to run %s", (changed, tree, command) => {
  const files = filesOf({ [changed]: "import unittest", ...tree });
  const toolchain = detectToolchain(new Map(files.map((file) => [file.path, file])), [changed]);
  expect(toolchain?.testCommand).toContain(command);
});
