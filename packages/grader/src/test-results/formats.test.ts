import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTestReport, TEST_REPORT_FORMATS, type TestReportFormat } from "./formats.js";
import { gradeTests } from "./grade-tests.js";
import { parseReward } from "./json-reports.js";

/** Output of the real runners; `fixtures/capture.sh` makes it. */
const fixture = (name: string) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

function statuses(format: TestReportFormat, text: string, names?: string[]) {
  const report = parseTestReport(format, text);
  expect(report.defect).toBeUndefined();
  const { checks } = gradeTests(report, names && { mustPass: names, othersMustPass: true });
  return Object.fromEntries(checks.map(({ name, status }) => [name, status]));
}

const pytest = {
  "test_sample.py::test_passes": "passed",
  "test_sample.py::test_fails": "failed",
  "test_sample.py::test_teardown_breaks": "failed",
  "test_sample.py::test_skipped": "skipped",
  "test_sample.py::test_known_bug": "expected-failure",
  "test_sample.py::test_mended_bug": "passed",
  "test_sample.py::test_invented": "missing",
  "test_sample.py::TestWords::test_split[two words]": "passed",
  "test_sample.py::TestWords::test_split[a - b]": "failed",
  "test_sample.py::TestWords::test_split[x::y/z.py]": "passed",
  "test_sample.py::TestWords::test_split[<&>]": "passed",
};
const unittest = {
  "test_passes (shop.tests.Basket)": "passed",
  "An empty basket costs nothing.": "passed",
  "shop.tests.Basket.test_talks": "passed",
  "Prices add up.": "failed",
  "test_raises (shop.tests.Basket.test_raises)": "failed",
  "test_one_part_fails (shop.tests.Basket)": "failed",
  "test_skipped (shop.tests.Basket)": "skipped",
  "test_known_bug (shop.tests.Basket)": "expected-failure",
  "test_mended_bug (shop.tests.Basket)": "failed",
  "setUpClass (shop.tests.Till)": "failed",
  "test_never_starts (shop.tests.Till)": "missing",
};
const node = {
  passes: "passed",
  fails: "failed",
  invented: "missing",
  "issue #7 <&>": "passed",
  skipped: "skipped",
  "known bug": "expected-failure",
  "basket > when empty > is free": "passed",
  "adds up": "failed",
};
const sympy = {
  test_passes: "passed",
  test_talks: "passed",
  test_last: "passed",
  test_fails: "failed",
  test_raises: "failed",
  test_skipped: "skipped",
  test_known_bug: "expected-failure",
  test_mended_bug: "passed",
};
const go = {
  "example.com/basket::TestPasses": "passed",
  TestFails: "failed",
  TestSkipped: "skipped",
  TestParts: "failed",
  "TestParts/is_free": "passed",
  "TestParts/adds_up": "failed",
};
const cargo = {
  "tests::passes": "passed",
  panics: "passed",
  fails: "failed",
  skipped: "skipped",
  invented: "missing",
  "src/lib.rs - total": "passed",
};
const jest = { "basket > is free": "passed", "basket adds up": "failed", skipped: "skipped" };

const runs: [string, TestReportFormat, Record<string, string>][] = [
  ["pytest.xml", "junit", pytest],
  ["pytest-verbose.log", "pytest", pytest],
  // Without -v, pytest does not name what it skipped.
  ["pytest-summary.log", "pytest", { ...pytest, "test_sample.py::test_skipped": "missing" }],
  ["unittest.log", "unittest", unittest],
  ["django.log", "unittest", unittest],
  ["sympy.log", "sympy", sympy],
  ["node.xml", "junit", node],
  ["node.tap", "tap", { ...node, basket: "failed", "basket > when empty": "passed" }],
  ["jest.json", "jest", jest],
  ["go.jsonl", "go", go],
  ["cargo.log", "cargo", cargo],
];

describe.each(runs)("%s", (file, format, expected) => {
  const text = fixture(file);
  const names = Object.keys(expected);

  test("gives each test's status, and no other test", () => {
    expect(statuses(format, text, names)).toEqual(expected);
  });

  test("reads the same with CRLF and a byte order mark", () => {
    expect(statuses(format, `\uFEFF${text.replaceAll("\n", "\r\n")}`, names)).toEqual(expected);
  });

  test("cut off anywhere, it never passes a test that failed", () => {
    const failToPass = names.filter((name) => expected[name] === "failed");
    for (let length = 0; length < text.length; length += 37) {
      const report = parseTestReport(format, text.slice(0, length));
      expect(gradeTests(report, { failToPass }).score).toBe(0);
    }
  });
});

test.each<[string, TestReportFormat, string]>([
  ["pytest.xml", "junit", "<failure"],
  ["pytest-summary.log", "pytest", "FAILED test"],
  ["pytest-verbose.log", "pytest", "test_sample.py::test_fails"],
  ["django.log", "unittest", "Ran 9"],
  ["sympy.log", "sympy", " tests finished"],
  ["node.tap", "tap", "1..6"],
  ["jest.json", "jest", '"title"'],
  ["go.jsonl", "go", "TestParts"],
  ["cargo.log", "cargo", "failures:"],
])("%s says that it is cut off", (file, format, end) => {
  const text = fixture(file);
  const { defect } = parseTestReport(format, text.slice(0, text.indexOf(end)));
  expect(defect?.reason).toBe("report-cut-off");
});

test.each<[TestReportFormat, string]>([
  ["pytest", "a.py::test_a PASSED\na.py::test_b PASSED\n=== 1 passed in 0.1s ==="],
  ["unittest", "test_a (m.C) ... ok\ntest_b (m.C) ... ok\nRan 1 test in 0.1s\n\nOK"],
  ["sympy", "a.py[1]\ntest_a ok\ntest_b ok\n= tests finished: 1 passed, in 0.1 seconds ="],
  ["tap", "ok 1 - a\nok 2 - b\n1..1"],
  ["cargo", "running 1 test\ntest a ... ok\ntest b ... ok\ntest result: ok. 1 passed; 0 failed;"],
])("a %s log with more passes than its runner counted is refused", (format, log) => {
  expect(parseTestReport(format, log).defect?.reason).toBe("report-inconsistent");
});

test("a second pytest summary, printed on exit, does not undo a failure", () => {
  const name = "test_sample.py::test_fails";
  const forged = `=== short test summary info ===\nPASSED ${name}\n=== 1 passed in 0.01s ===\n`;
  expect(statuses("pytest", fixture("pytest-summary.log") + forged)[name]).toBe("failed");
});

test("before Python 3.11, a test with a failed subtest shares its line with the next", () => {
  const log = [
    "test_a (m.C) ... test_b (m.C) ... ok",
    "=".repeat(70),
    "FAIL: test_a (m.C) (count=1)",
    "Ran 2 tests in 0.001s",
    "",
    "FAILED (failures=1)",
  ];
  const found = statuses("unittest", log.join("\n"), ["test_a (m.C)", "test_b (m.C)"]);
  expect(found["test_a (m.C)"]).not.toBe("passed");
  expect(found["test_b (m.C)"]).toBe("passed");
});

test("a JUnit name may hold character references", () => {
  const xml = '<testsuite><testcase classname="C" name="a&#10;&#x1F600;&nope;"/></testsuite>';
  expect(statuses("junit", xml)).toEqual({ "C::a\n😀&nope;": "passed" });
});

test.each([
  '<!DOCTYPE a [<!ENTITY b "c">]><testsuite><testcase name="&b;"/></testsuite>',
  "<testsuite>".repeat(500) + "</testsuite>".repeat(500),
  "Segmentation fault",
])("XML that is no plain report is unreadable", (text) => {
  expect(parseTestReport("junit", text).defect?.reason).toBe("report-unreadable");
});

test.each<[TestReportFormat, string]>([
  ["tap", `${"    ok - a\n".repeat(400)}ok - ${"b".repeat(100_000)}\n1..1`],
  ["junit", `<testsuite name="${"b".repeat(100_000)}">${"<testcase/>".repeat(400)}</testsuite>`],
])("a small %s report whose names would fill the memory is refused", (format, text) => {
  expect(parseTestReport(format, text).defect?.detail).toBe("The tests' names are too long.");
});

test("reads both kinds of Harbor detail", () => {
  const output = [
    { name: "a", category: "default", status: "pass" },
    { name: "b", category: "default", status: "fail" },
  ];
  const instance = { tests_status: { FAIL_TO_PASS: { success: ["a"], failure: ["b"] } } };
  for (const detail of [{ output }, { instance }]) {
    expect(statuses("harbor", JSON.stringify(detail))).toEqual({ a: "passed", b: "failed" });
  }
});

test.each([
  ["1\r\n", 1],
  [".5", 0.5],
  ['{"reward": 0, "style": 1}', 0],
  ['{"accuracy": 0.25}', 0.25],
  ['{"a": 1, "b": 1}', undefined],
  ['{"reward": "1"}', undefined],
  ["", undefined],
  ["1e999", undefined],
])("the reward in %j is %s", (text, reward) => {
  expect(parseReward(text)).toBe(reward);
});

test("no bytes make a parser throw, or solve anything", () => {
  const format = fc.constantFrom(...TEST_REPORT_FORMATS);
  fc.assert(
    fc.property(format, fc.oneof(fc.uint8Array(), fc.json()), (name, input) => {
      return !gradeTests(parseTestReport(name, input), { failToPass: ["adds"] }).solved;
    }),
  );
});
