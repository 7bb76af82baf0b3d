import { localSandbox } from "@tallyproof/sandbox";
import { afterAll, expect, test } from "vitest";
import { expecting, SHELL_FIX, shellTask } from "../../test/patch-kit.js";
import { gradePatch } from "../run-problem.js";

const sandbox = localSandbox();
afterAll(() => sandbox.close());

const SUITE = `import unittest
class Leaks(unittest.TestCase):
    tearDownClass = classmethod(lambda _: 1 / 0)
    def test_a(self): pass
class LeaksNot(unittest.TestCase):
    def test_b(self): pass
`;

test("a class whose teardown fails has no test that passed", async () => {
  const task = shellTask({
    "task.toml": '[metadata.tallyproof]\nresults = "junit"',
    "tests/files/test_pool.py": SUITE,
    "tests/test.sh": "python3 /tests/unittest_junit.py /logs/verifier/junit.xml test_pool",
    "tests/expected.json": expecting({ mustPass: ["test_a", "test_b"] }),
  });
  const { checks } = await gradePatch(task, SHELL_FIX, { sandbox });
  expect(checks.map(({ status }) => status)).toEqual(["failed", "passed"]);
});
