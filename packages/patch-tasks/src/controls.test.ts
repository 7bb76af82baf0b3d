import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test } from "vitest";
import { expecting, replacing, SHELL_FIX, shellTask } from "../test/patch-kit.js";
import { gradePatch } from "./run-problem.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

/** Each word of `answer.txt` is how a test ends: first "new", then "old". */
const SCRIPT = `set -- new old
for word in $(cat answer.txt); do
  case $word in pass) echo "ok - $1";; fail) echo "not ok - $1";; xfail) echo "not ok - $1 # TODO";; esac
  shift
done
echo 1..2`;

test.each([
  ["fail pass", "pass pass", "xfail pass", 0.5],
  ["fail pass", "pass pass", "pass xfail", 0.5],
  ["fail pass", "xfail pass", "xfail pass", 1],
  ["fail xfail", "pass pass", "pass xfail", 1],
])(
  "an expected failure must be the task's own: untouched %j, reference %j and patch %j score %d",
  async (untouched, reference, patched, score) => {
    const task = shellTask({
      "environment/repo/answer.txt": `${untouched}\n`,
      "solution/solve.sh": `echo ${reference} > answer.txt`,
      "tests/test.sh": SCRIPT,
      "tests/expected.json": expecting({ failToPass: ["new"], passToPass: ["old"] }),
    });
    const patch = replacing("answer.txt", untouched, patched);
    expect(await gradePatch(task, patch, { sandbox })).toMatchObject({
      score,
      solved: score === 1,
    });
  },
);

test.each([
  ["only with the patch", "echo right > answer.txt; touch clean", "report-inconsistent"],
  ["with the reference too", "echo right > answer.txt", "solved"],
  ["and there is no reference", undefined, "report-inconsistent"],
])("tests that all pass end in failure %s", async (_, solve, reason) => {
  const script = 'echo "ok 1 - answers"; echo 1..1; [ -f clean ]';
  const task = shellTask({ "tests/test.sh": script, "solution/solve.sh": solve });
  expect((await gradePatch(task, SHELL_FIX, { sandbox })).reason).toBe(reason);
});
