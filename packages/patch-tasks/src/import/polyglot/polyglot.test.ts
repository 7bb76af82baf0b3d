import { decodeText } from "@tallyproof/core";
import { expect, test } from "vitest";
import { type Tree, writeTree } from "../../../test/patch-kit.js";
import { polyglotSet } from "../../../test/polyglot-set.js";
import { loadTasks } from "../../task/load-tasks.js";
import { filesUnder } from "../../task/task.js";
import { writeTasks } from "../write-tasks.js";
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
