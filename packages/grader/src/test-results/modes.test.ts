import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseTestReport, type TestReportFormat } from "./formats.js";
import { gradeTests } from "./grade-tests.js";

/** Output of the real runners; `fixtures/capture.sh modes` makes it. */
const fixture = (name: string) =>
  readFileSync(new URL(`fixtures/modes/${name}`, import.meta.url), "utf8");

function statuses(format: TestReportFormat, text: string, names: string[]) {
  const report = parseTestReport(format, text);
  expect(report.defect).toBeUndefined();
  const { checks } = gradeTests(report, { mustPass: names, othersMustPass: true });
  return Object.fromEntries(checks.map(({ name, status }) => [name, status]));
}

const plain = {
  "test_modes.py::test_talks": "passed",
  "test_modes.py::test_fails": "failed",
  "test_modes.py::test_skipped": "skipped",
  "test_modes.py::test_text[a] b]": "passed",
  "test_modes.py::Parts::test_all_pass": "passed",
};
const pytest = { ...plain, "test_modes.py::Parts::test_one_fails": "failed" };
const cargo = { talks: "passed", quiet: "passed", fails: "failed", skipped: "skipped" };

test.each<[string, TestReportFormat, Record<string, string>]>([
  ["pytest-quiet.log", "pytest", { ...pytest, "test_modes.py::test_skipped": "missing" }],
  ["pytest-uncaptured.log", "pytest", pytest],
  ["pytest-live-log.log", "pytest", pytest],
  ["pytest-xdist.log", "pytest", pytest],
  ["pytest-xdist.xml", "junit", pytest],
  ["pytest-reruns.log", "pytest", plain],
  [
    "unittest.log",
    "unittest",
    { "test_modes.Parts.test_all_pass": "passed", "test_modes.Parts.test_one_fails": "failed" },
  ],
  ["node.tap", "tap", { pool: "failed", lends: "failed" }],
  ["jest.json", "jest", { "/app/modes/modes-suite.js": "failed", lends: "failed" }],
  ["go-parallel.jsonl", "go", { TestTalks: "passed", TestQuiet: "passed" }],
  [
    "go-main-fails.jsonl",
    "go",
    { "example.com/modes": "failed", TestTalks: "failed", TestQuiet: "failed" },
  ],
  ["cargo-one-thread.log", "cargo", cargo],
  ["cargo-parallel.log", "cargo", cargo],
  ["cargo-show-output.log", "cargo", cargo],
])("%s gives each test's status, and no other test", (file, format, expected) => {
  expect(statuses(format, fixture(file), Object.keys(expected))).toEqual(expected);
});

test.each([
  "SUBFAILED(side=3) a.py::A::test_a - AssertionError: 6 != 9",
  "SUBFAILED[as in b.py::test_b] (side=3) a.py::A::test_a",
  "[a square] (side=3) SUBFAIL a.py::A::test_a - AssertionError",
  "SUBFAIL a.py::A::test_a - AssertionError",
])("a test has failed if the summary has %j", (line) => {
  const log = `= short test summary info =\nPASSED a.py::A::test_a\n${line}\n= 1 failed, 1 passed in 0.2s =`;
  const verdict = gradeTests(parseTestReport("pytest", log), { failToPass: ["a.py::A::test_a"] });
  expect(verdict).toMatchObject({ solved: false, reason: "tests-failed" });
});

const lends = { ancestorTitles: ["pool"], title: "lends", status: "passed" };
const passing = { name: "pool.test.js", status: "passed", assertionResults: [lends] };

test.each<[TestReportFormat, string]>([
  ["jest", JSON.stringify({ testResults: [passing, { status: "failed", assertionResults: [] }] })],
  ["junit", '<testsuite failures="0" errors="1"><testcase name="lends"/></testsuite>'],
  ["junit", '<testsuite><testcase name="lends"/><error message="teardown"/></testsuite>'],
])("a %s file or suite that fails as a whole is a failure", (format, text) => {
  const expected = { mustPass: ["lends"], othersMustPass: true };
  expect(gradeTests(parseTestReport(format, text), expected).reason).toBe("tests-failed");
});

test.each<[TestReportFormat, string]>([
  // With no summary, nothing names the subtest that failed.
  ["pytest", fixture("pytest-verbose.log")],
  ["unittest", "test_a (m.C) ... ok\nRan 1 test in 0.1s\n\nFAILED (errors=1)"],
  ["sympy", "a.py[1]\ntest_a ok\n= tests finished: 1 passed, 1 exceptions, in 0.1 seconds ="],
  ["tap", "ok 1 - a\n1..1\n# fail 1"],
  ["cargo", "running 2 tests\ntest a ... ok\ntest result: FAILED. 1 passed; 1 failed;"],
  ["jest", JSON.stringify({ success: false, testResults: [passing] })],
])("a %s report with fewer failures than its runner counted is refused", (format, text) => {
  expect(parseTestReport(format, text).defect?.reason).toBe("report-inconsistent");
});

test("output may come between a Rust test's name and its status", () => {
  const log = "running 1 test\ntest adds ... ready\nok\n\ntest result: ok. 1 passed; 0 failed;";
  expect(statuses("cargo", log, ["adds"])).toEqual({ adds: "passed" });
});

test("Django's output may run into a test's name", () => {
  const log = "  Applying sites.0002...test_a (m.C) ... ok\nRan 1 test in 0.1s\n\nOK";
  expect(statuses("unittest", log, ["test_a (m.C)"])).toEqual({ "test_a (m.C)": "passed" });
});

test.each([
  ["[/srv/data/notes.txt]", "[/notes.txt]", "passed"],
  ["[/srv/a[0]-b c]", "[/a[0]", "passed"],
  ["[[1]-a b]", "[[1]", "passed"],
  ["[MouseButton.RIGHT-x]", "[3-x]", "passed"],
  ["[10m]", "]", "passed"],
  ["[//srv/notes.txt]", "[/notes.txt]", "missing"],
  ["[/srv/*/notes.txt]", "[/notes.txt]", "missing"],
  ["[/srv/other.txt]", "[/notes.txt]", "missing"],
])("the parameters %s, listed by SWE-bench as %s, are %s", (real, listed, status) => {
  const report = { tests: [{ name: `a.py::test_a${real}`, status: "passed" as const }] };
  expect(gradeTests(report, { mustPass: [`a.py::test_a${listed}`] }).checks[0]?.status).toBe(
    status,
  );
});

test.each(["SUBFAILED[two\nlines] (i=0)", "[two\nlines] (i=0) SUBFAIL"])(
  "a subtest's message may run over lines: %j",
  (start) => {
    const log = `a.py::A::test_a PASSED\n= short test summary info =\n${start} a.py::A::test_a - no\n= 1 failed, 1 passed in 0.2s =`;
    expect(statuses("pytest", log, ["a.py::A::test_a"])).toEqual({ "a.py::A::test_a": "failed" });
  },
);

test.each([
  ["the file's own error", "failed"],
  ["", "passed"],
  ["  ● pool › other", "passed"],
])("beside a failed test, a file with the message %j leaves a test %s", (message, status) => {
  const assertionResults = [lends, { ...lends, title: "other", status: "failed" }];
  const text = JSON.stringify({ testResults: [{ status: "failed", message, assertionResults }] });
  expect(statuses("jest", text, ["lends"]).lends).toBe(status);
});

test.each([
  ["Surefire's class", "C", "lends", "", "failed"],
  ["Gradle's class", "C", "lends", "executionError", "failed"],
  ["Vitest's file", "a.test.js", "lends", "a.test.js", "failed"],
  ["Vitest's suite", "a.test.js", "pool > lends", "pool", "failed"],
  ["Catch2's section", "t.global", "lends", "lends/twice", "failed"],
  ["a longer name", "a.test.js", "GET /a", "GET /a/b", "passed"],
  ["another suite", "a.test.js", "pools > lends", "pool", "passed"],
])("the failure of %s, written as a test", (_, owner, name, failing, status) => {
  const start = (called: string) => `<testcase classname="${owner}" name="${called}">`;
  const xml = `<testsuite>${start(name)}</testcase>${start(failing)}<error/></testcase></testsuite>`;
  expect(statuses("junit", xml, [name])[name]).toBe(status);
});

test.each([
  ["Unable to find executable", "failed"],
  ["SKIP_RETURN_CODE=77", "skipped"],
])("a test that CTest did not run, saying %j, is %s", (message, status) => {
  const xml = `<testsuite><testcase name="a" status="notrun"><skipped message="${message}"/></testcase></testsuite>`;
  expect(statuses("junit", xml, ["a"])).toEqual({ a: status });
});

test.each([
  ["test_a (m.C) ... ok\nskipped 'the next class'", "passed"],
  ["test_a (m.C.test_a) ... ok\nskipped 'after printing'", "skipped"],
  ["test_a (m.C) ... skipped 'a row'\nok", "passed"],
  [`test_a (m.C) ... \n${"-".repeat(70)}\nok`, "passed"],
])("unittest's %j is %s", (lines, status) => {
  const log = `${lines}\n\n${"-".repeat(70)}\nRan 1 test in 0.1s\n\nOK`;
  expect(statuses("unittest", log, ["test_a (m.C)"])).toEqual({ "test_a (m.C)": status });
});
