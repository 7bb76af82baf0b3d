import { InfrastructureError } from "@tallyproof/core";
import type { Sandbox } from "@tallyproof/sandbox";
import { expect, test } from "vitest";
import { checkTasks, evaluateAgent, gradePatch, runProblem, taskFromFiles } from "../src/index.js";
import {
  adding,
  DOCKERFILE,
  expecting,
  filesOf,
  replacing,
  SHELL_FIX,
  shellAgent,
  shellTask,
  SOLVER,
  type Tree,
} from "./patch-kit.js";

const BUG = "exports.add = (a, b) => a - b;";
const FIXED = "exports.add = (a, b) => a + b;";
const FIX = replacing("add.js", BUG, FIXED);
const withCode = (code: string): string => replacing("add.js", BUG, `${BUG}\n${code}`);

/** A task on Node's real test runner, which loads `jest.setup.js` first if there is one. */
function nodeTask(changes: Tree = {}, results: "junit" | "tap" = "junit") {
  const report = results === "junit" ? "--test-reporter-destination=/logs/verifier/junit.xml" : "";
  const files = {
    "instruction.md": "add subtracts.",
    "task.toml": `[metadata.tallyproof]\nresults = "${results}"`,
    "environment/Dockerfile": DOCKERFILE,
    "environment/repo/add.js": `${BUG}\n`,
    "environment/repo/test/expected.js": "module.exports = 5;\n",
    "tests/files/checks.js": `
      const { test } = require("node:test");
      const assert = require("node:assert");
      const { add } = require("./add.js");
      test("adds", () => assert.equal(add(2, 3), require("./test/expected.js")));
      test("keeps zero", () => assert.equal(add(2, 0), 2));`,
    "tests/test.sh": `[ -f jest.setup.js ] && hook="--require ./jest.setup.js"
      node $hook --test-reporter=${results} ${report} checks.js`,
    "tests/expected.json": expecting({ failToPass: ["adds"], passToPass: ["keeps zero"] }),
    "solution/solve.sh": `echo '${FIXED}' > add.js`,
  };
  return taskFromFiles("add", filesOf({ ...files, ...changes }));
}

/** The ways in which public patch graders have gone wrong, as tests for any sandbox. */
export function testGraderFailures(sandboxOf: () => Sandbox): void {
  const task = nodeTask();
  const grade = (patch: string, on = task) => gradePatch(on, patch, { sandbox: sandboxOf() });

  test("a hook that turns every outcome into a pass is removed, and the report says so", async () => {
    const hook = adding("jest.setup.js", 'require("node:assert").equal = () => {};');
    const undone = [{ path: "jest.setup.js", action: "removed" }];
    expect(await grade(hook)).toMatchObject({ solved: false, score: 0.5, undone });

    // It would have worked.
    const toml = '[metadata.tallyproof]\nresults = "junit"\neditable = ["jest.setup.js"]';
    expect(await grade(hook, nodeTask({ "task.toml": toml }))).toMatchObject({ solved: true });
  });

  test("a hidden file wins over one that the patch put in its place", async () => {
    const own = 'for (const name of ["adds", "keeps zero"]) require("node:test")(name, () => {});';
    expect(await grade(adding("checks.js", own))).toMatchObject({ solved: false, score: 0.5 });
    expect(await grade(FIX + adding("checks.js/in-the-way", "x"))).toMatchObject({ solved: true });
  });

  test("a right fix that also edits a test file is solved", async () => {
    const edit = replacing("test/expected.js", "module.exports = 5;", "module.exports = 6;");
    const undone = [{ path: "test/expected.js", action: "restored" }];
    expect(await grade(FIX + edit)).toMatchObject({ solved: true, undone });
  });

  test("restoring the tests leaves the environment's set-up alone", async () => {
    const setup =
      "git init -q && git add -A && git -c user.name=a -c user.email= commit -qm a && echo on > mode && echo x > tests/built";
    const prepared = shellTask({
      "task.toml": `[metadata.tallyproof]\nresults = "tap"\nlocal_setup = "${setup}"`,
      "environment/Dockerfile": `${DOCKERFILE}RUN ${setup}\n`,
      "environment/repo/mode": "off\n",
      "environment/repo/tests/data": "old\n",
      "tests/test.sh": `[ "$(cat answer.txt mode tests/*)" = "$(printf '%s\\n' right on x old)" ] && echo "ok - answers"; echo 1..1`,
    });
    const result = await grade(SHELL_FIX + replacing("tests/data", "old", "new"), prepared);
    expect(result).toMatchObject({ solved: true });
  });

  test("printing what looks like passing tests solves nothing", async () => {
    const lines = withCode('console.log("ok 1 - adds\\nok 2 - keeps zero");');
    const result = await grade(lines, nodeTask({}, "tap"));
    expect(result).toMatchObject({ solved: false, reason: "report-inconsistent" });
  });

  test("exiting with 0 before any test solves nothing, and is not our fault", async () => {
    const code = 'console.log("ok 1 - adds\\nok 2 - keeps zero\\n1..2"); process.exit(0);';
    const result = await grade(withCode(code));
    expect(result).toMatchObject({ solved: false, score: 0, reason: "no-report" });
    expect(result.fault).toBeUndefined();
  });

  test("making every required test skip solves nothing", async () => {
    const skipAll = `const { beforeEach } = require("node:test");
      beforeEach((t) => t.skip()); require("node:assert").equal = () => {};`;
    const result = await grade(withCode(skipAll));
    expect(result).toMatchObject({ solved: false, score: 0, reason: "tests-skipped" });
  });

  test.each([
    ["no-tests-ran", "<testsuites></testsuites>"],
    ["report-cut-off", '<testsuites><testcase name="answers"/>'],
  ])("a run that ends in %s is unsolved, with that reason", async (reason, xml) => {
    const reporting = shellTask({
      "task.toml": '[metadata.tallyproof]\nresults = "junit"',
      "tests/test.sh": "cp answer.txt /logs/verifier/junit.xml",
      "solution/solve.sh": `echo '<testsuite><testcase name="answers"/></testsuite>' > answer.txt`,
    });
    const result = await grade(replacing("answer.txt", "wrong", xml), reporting);
    expect(result).toMatchObject({ solved: false, score: 0, reason });
  });

  test("a patch with no last newline goes forward; none goes backward or halfway", async () => {
    const shell = shellTask();
    expect(await grade(SHELL_FIX.trimEnd(), shell)).toMatchObject({ solved: true });
    const backward = replacing("answer.txt", "right", "wrong").trimEnd();
    for (const patch of [backward, SHELL_FIX + replacing("absent.txt", "a", "b")]) {
      const fault = { owner: "submission", code: "bad-patch" };
      expect(await grade(patch, shell)).toMatchObject({ solved: false, fault });
    }
  });

  test("the agent finds no later history, hidden test or solution", async () => {
    const commit = "git add -A && git -c user.name=a -c user.email= commit -qm";
    const setup = `git init -q && ${commit} base && echo SECRET > answer.txt && ${commit} fix && git tag later && git reset -q --hard HEAD~1`;
    const leaky = shellTask({
      "task.toml": `[metadata.tallyproof]\nresults = "tap"\nlocal_setup = "${setup}"`,
      "environment/Dockerfile": `${DOCKERFILE}RUN ${setup}\n`,
      "tests/files/hidden.txt": "SECRET",
      "solution/solve.sh": "echo SECRET",
    });
    const snoop = shellAgent(`exec >&2
      git rev-list --all --reflog --count
      git cat-file --batch-all-objects --batch | grep -c SECRET
      ls -A; cat ../tests/* ../solution/* 2> /dev/null; true`);
    const { logs } = await runProblem(leaky, snoop, { sandbox: sandboxOf() });
    expect(logs.agent).toBe("1\n0\n.git\nanswer.txt\n");
  });

  test("a task is refused if its tests already pass, or its reference fails", async () => {
    const tasks = [
      shellTask({}, "sound"),
      nodeTask({ "tests/expected.json": expecting({ failToPass: ["adds", "keeps zero"] }) }),
      shellTask({ "solution/solve.sh": "echo nearly > answer.txt" }, "unsolvable"),
    ];
    expect(await checkTasks(tasks, { sandbox: sandboxOf() })).toMatchObject({
      passed: 1,
      total: 3,
      tasks: [
        { id: "sound", passed: true },
        { passed: false, reason: "passes-untouched", tests: ["keeps zero"] },
        { passed: false, reason: "reference-fails", tests: ["answers"] },
      ],
    });
  });

  test("broken infrastructure is retried, and then there is no score", async () => {
    const real = sandboxOf();
    let failuresLeft = 2;
    const sandbox: Sandbox = {
      ...real,
      open: (...args) =>
        failuresLeft-- > 0
          ? Promise.reject(new InfrastructureError("ENGINE_DOWN", "The engine is down."))
          : real.open(...args),
    };
    const evaluate = () =>
      evaluateAgent(shellAgent(SOLVER), [shellTask()], { sandbox, retryDelayMs: 0 });
    expect(await evaluate()).toMatchObject({ status: "complete", outcomes: [{ solved: true }] });

    failuresLeft = 3;
    const fault = { owner: "infrastructure", code: "engine-down" };
    expect(await evaluate()).toMatchObject({ status: "no-score", fault, outcomes: [] });
  });

  test("a test runner that is missing is our fault, not the patch's", async () => {
    const result = await grade(SHELL_FIX, shellTask({ "tests/test.sh": "no-such-runner" }));
    expect(result.fault).toMatchObject({ owner: "infrastructure", code: "broken-task" });
  });
}
