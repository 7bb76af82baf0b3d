import { decodeText } from "@tallyproof/core";
import { expect, test } from "vitest";
import { adding, replacing } from "../../test/patch-kit.js";
import { pathsInDiff } from "./diff-paths.js";
import { parsePredictions } from "./predictions.js";
import { importSweBench } from "./swe-bench.js";

const row = {
  instance_id: "Acme__Basket-12",
  repo: "acme/basket",
  base_commit: "abc123",
  problem_statement: "Totals are wrong.",
  patch: replacing("setup.cfg", "a", "b"),
  test_patch: adding("checks/it's new.py", "pass"),
  FAIL_TO_PASS: '["checks/it\'s new.py::test_total[1"]',
  PASS_TO_PASS: ["checks/old.py::test_empty"],
};

async function imported(changes: object = {}, image?: string) {
  const [task] = importSweBench(JSON.stringify({ ...row, ...changes }), { image }).tasks;
  const files = (await task?.files()) ?? [];
  const text = (path: string) => decodeText(files.find((file) => file.path === path)?.bytes ?? "");
  return { task, dockerfile: text("environment/Dockerfile"), script: text("tests/test.sh") };
}

test("a row becomes a task on its published image", async () => {
  const { task, dockerfile, script } = await imported();
  expect(task).toMatchObject({
    id: "Acme__Basket-12",
    statement: "Totals are wrong.",
    expected: { failToPass: ["checks/it's new.py::test_total[1"], passToPass: row.PASS_TO_PASS },
    settings: { results: "junit", protected: ["/checks/it's new.py"], editable: ["/setup.cfg"] },
  });
  expect(dockerfile).toBe(
    "FROM swebench/sweb.eval.x86_64.acme_1776_basket-12:latest\nWORKDIR /testbed\n",
  );
  expect(script).toContain("junit.xml 'checks/it'\\''s new.py' checks/old.py\n");
});

test("the override outranks a row's own image", async () => {
  expect((await imported({ image: "own" })).dockerfile).toMatch(/^FROM own\n/);
  const { dockerfile } = await imported({ image: "own" }, "mine/{instance_id}");
  expect(dockerfile).toMatch(/^FROM mine\/acme__basket-12\n/);
  await expect(imported({}, "x\nRUN y")).rejects.toThrow("is no image's name");
});

test("Django and sympy use their own runners, and a newer row its own script", async () => {
  const django = await imported({
    repo: "django/django",
    test_patch: adding("tests/shop/test_till.py", "x") + adding("tests/shop/urls.py", "x"),
    FAIL_TO_PASS: ["test_a (shop.test_bag.Bag.test_a)", "A docstring (with brackets)"],
  });
  expect(django.script).toMatch(/runtests.py .* --parallel 1 shop.test_till shop.test_bag\n$/);
  expect((await imported({ repo: "sympy/sympy" })).task?.settings.results).toBe("sympy");

  const newer = await imported({ eval_script: "#!/bin/bash\nown", log_parser: "parse_log_pytest" });
  expect([newer.script, newer.task?.settings.results]).toEqual(["#!/bin/bash\nown", "pytest"]);
});

test("a row that cannot be graded is left out with its reason", () => {
  const rows = [
    { ...row, instance_id: "a", FAIL_TO_PASS: "[]" },
    { ...row, instance_id: "b", eval_script: "own", log_parser: "parse_log_phpunit" },
  ];
  const { tasks, leftOut } = importSweBench(JSON.stringify(rows));
  expect(tasks).toEqual([]);
  expect(leftOut.map(({ reason }) => reason)).toEqual(["no-failing-test", "unknown-runner"]);
});

test("a bad row is named by its line, and an id cannot leave the folder", () => {
  const lines = (second: object) =>
    `${JSON.stringify(row)}\n\n${JSON.stringify({ ...row, ...second })}`;
  const read = (second: object) => () => importSweBench(lines(second), { source: "rows.jsonl" });
  expect(read({ instance_id: "../up" })).toThrow("rows.jsonl line 3: instance_id is wrong");
  expect(read({ instance_id: "b", PASS_TO_PASS: "['x']" })).toThrow(
    "expected a list of test names",
  );
  expect(read({})).toThrow("has an earlier row too");
});

test("predictions read alike as lines, a list or an object by id", () => {
  const rows = [
    { instance_id: "a", model_name_or_path: "m", model_patch: "}\n{" },
    { instance_id: "constructor", model_patch: null },
  ];
  const spellings = [
    `\uFEFF${rows.map((each) => JSON.stringify(each)).join("\r\n\r\n")}\r\n`,
    JSON.stringify(rows, null, 2),
    JSON.stringify({ a: { model_patch: "}\n{" }, constructor: rows[1] }, null, 2),
  ];
  for (const text of spellings) {
    expect(Object.fromEntries(parsePredictions(text))).toEqual({ a: "}\n{", constructor: "" });
  }
  expect(() => parsePredictions('{"instance_id": "a"}')).toThrow("model_patch is missing");
});

test("finds renamed, empty and quoted paths in a diff", () => {
  const diff = [
    "diff --git a/old b/new\nrename from old\nrename to new",
    "diff --git a/an empty b/an empty\nnew file mode 100644",
    '--- /dev/null\n+++ "b/\\303\\274.txt"\t',
  ];
  expect(pathsInDiff(diff.join("\n"))).toEqual(["an empty", "new", "old", "ü.txt"]);
});

test("names that SWE-bench's parsers invented are left out, and glued ones mended", async () => {
  const PASS_TO_PASS = ["[100%]", "[", "test_inner.py::test_this", "checks/old.py::test_empty"];
  const { tasks, leftOut } = importSweBench(
    JSON.stringify({ ...row, repo: "pytest-dev/pytest", PASS_TO_PASS }),
  );
  expect(tasks[0]?.expected?.passToPass).toEqual(["checks/old.py::test_empty"]);
  expect(leftOut.map(({ reason }) => reason)).toEqual(Array(3).fill("not-a-test"));

  const FAIL_TO_PASS = ["test_a (m.C) ... test_b (m.C)", "Applying x...test_c (m.C)", "So on..."];
  const { task } = await imported({ repo: "django/django", FAIL_TO_PASS });
  expect(task?.expected?.failToPass).toEqual(["test_b (m.C)", "test_c (m.C)", "So on..."]);
});

test("Django's tests import the work tree, and not an installed copy", async () => {
  const { script } = await imported({ repo: "django/django" });
  expect(script).toMatch(/^PYTHONPATH="\$PWD\S*" python3 tests\/runtests.py/m);
});
