import { decodeText } from "@tallyproof/core";
import { localSandbox } from "@tallyproof/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { shellAgent, type Tree, writeTree } from "../../../test/patch-kit.js";
import { polyglotSet } from "../../../test/polyglot-set.js";
import { runAgent } from "../../agent/run-agent.js";
import { loadTasks } from "../../task/load-tasks.js";
import { filesUnder } from "../../task/task.js";
import { pathsInDiff } from "../diff-paths.js";
import { writeTasks } from "../write-tasks.js";
import { usesOfHiddenNames } from "./hidden-names.js";
import { importPolyglot } from "./polyglot.js";

const cases = [
  {
    language: "cpp",
    tree: ["CMakeLists.txt", "double_it.cpp", "double_it.h"],
    reference: ["double_it.cpp", "double_it.h"],
    mustPass: ["zero", "two & two"],
  },
  {
    language: "go",
    tree: ["double_it.go", "go.mod"],
    reference: ["double_it.go"],
    mustPass: ["TestDouble"],
  },
  {
    language: "java",
    tree: ["build.gradle", "src/main/java/Doubler.java"],
    reference: ["src/main/java/Doubler.java", "src/main/java/Factor.java"],
    mustPass: ["zero()", "two()"],
  },
  {
    language: "javascript",
    tree: ["double-it.js", "package.json"],
    reference: ["double-it.js"],
    mustPass: ["zero", "one's double"],
  },
  {
    language: "python",
    tree: ["double_it.py"],
    reference: ["double_it.py"],
    mustPass: ["test_zero", "test_others"],
  },
  {
    language: "rust",
    tree: ["Cargo.toml", "src/lib.rs"],
    reference: ["src/lib.rs"],
    mustPass: ["zero", "two"],
  },
] as const;

test.each(cases)(
  "$language: hides the tests, switches them on and lists them",
  async (expected) => {
    const { tasks } = await importPolyglot(writeTree(polyglotSet[expected.language]));
    expect(tasks).toMatchObject([{ id: `${expected.language}-double-it` }]);
    const files = (await tasks[0]?.files()) ?? [];
    const paths = (folder: string) => filesUnder(folder, files).map(({ path }) => path);

    expect(paths("environment/repo")).toEqual(expected.tree);
    expect(paths("solution/files")).toEqual(expected.reference);
    expect(tasks[0]?.expected).toMatchObject({ mustPass: expected.mustPass, othersMustPass: true });
    expect(tasks[0]?.statement).toContain("Double a number.\n\nZero is a number too.");
    const hidden = filesUnder("tests/files", files).map(({ bytes }) => decodeText(bytes));
    expect(hidden.join()).not.toMatch(/xtest|xit|#\[ignore|@Disabled/);
  },
);

test("an exercise that cannot be used is left out, with the reason", async () => {
  const broken: Tree = {
    ...polyglotSet.go,
    "go/exercises/practice/double-it/.meta/example.go": undefined,
  };
  const { tasks, leftOut } = await importPolyglot(writeTree({ ...broken, ...polyglotSet.rust }));
  expect(tasks).toHaveLength(1);
  expect(leftOut).toMatchObject([{ explanation: "It has no .meta/example.go." }]);
  await expect(importPolyglot(writeTree({ "a/b": "" }))).rejects.toThrow("holds no exercise");
});

test("saved tasks load unchanged, and saving again never overwrites an edit", async () => {
  const { tasks } = await importPolyglot(writeTree(polyglotSet.rust));
  const out = writeTree({});
  await writeTasks(tasks, out);
  await writeTasks(tasks, out);
  expect((await loadTasks(out)).map(({ hash }) => hash)).toEqual([tasks[0]?.hash]);

  writeTree({ "rust-double-it/instruction.md": "Edited." }, out);
  await expect(writeTasks(tasks, out)).rejects.toThrow("exists and holds other files");
});

test("what an agent builds stays out of its diff", async () => {
  const sandbox = localSandbox();
  onTestFinished(() => sandbox.close());
  const [task] = (await importPolyglot(writeTree(polyglotSet.cpp))).tasks;
  const agent = shellAgent(`mkdir -p build target/debug CMakeFiles lib
    for file in a.out Makefile build/id.cpp target/debug/x CMakeFiles/id.cpp lib/new.h double_it.h
    do echo x > $file; done; git add -A && git diff --cached --binary`);
  const run = task && (await runAgent(task, agent, { sandbox }));
  expect(pathsInDiff(decodeText(run?.patch ?? ""))).toEqual(["double_it.h", "lib/new.h"]);
});

test("Gradle's home is outside the image's volume, and no patch can change it", async () => {
  const [task] = (await importPolyglot(writeTree(polyglotSet.java))).tasks;
  const dockerfile = (await task?.files())?.find(({ path }) => path.endsWith("Dockerfile"));
  expect(decodeText(dockerfile?.bytes ?? "")).toMatch(
    /ENV GRADLE_USER_HOME=.gradle\/home\n[^]*RUN/,
  );
  expect(task?.settings.protected).toEqual(["/.gradle"]);
});

test("the statement shows the names that only the tests have, without their values", async () => {
  const statementOf = async (tree: Tree) =>
    (await importPolyglot(writeTree(tree))).tasks[0]?.statement;
  expect(await statementOf(polyglotSet.cpp)).toContain("REQUIRE(twice(…) == …);");
  for (const stubbed of ["go", "java", "javascript", "python", "rust"] as const) {
    expect(await statementOf(polyglotSet[stubbed])).not.toContain("```");
  }
});

test.each([
  [
    "namespace d { inline int twice_over(int n) { return 2 * n; } }",
    'TEST_CASE("3") { REQUIRE(d::twice_over(3) == 6); }\nTEST_CASE("4") { d::twice_over(4); }',
    'TEST_CASE("…") { REQUIRE(d::twice_over(…) == …); }',
  ],
  [
    "class Twice { String of(String text) { return text + text; } }",
    '@Test void a() { same("abab", new Twice().of("ab")); } // twice "ab"',
    '@Test void a() { same("…", new Twice().of("…")); } ',
  ],
  [
    "func Twice(n int) int { return 2 * n }",
    "func TestA() { Twice(3) }",
    "func TestA() { Twice(…) }",
  ],
  ["struct d { int left; };", "REQUIRE(it.left == 1);", "REQUIRE(it.left == …);"],
])("each name of %j is shown once", (reference, tests, uses) => {
  expect(usesOfHiddenNames({ stub: "namespace d {}", reference, tests })).toBe(uses);
});
