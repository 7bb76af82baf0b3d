import fc from "fast-check";
import { expect, test } from "vitest";
import { expectedTestsFormat } from "./expected-tests.js";
import { gradeReward, gradeTests } from "./grade-tests.js";
import type { TestReport, TestStatus } from "./test-report.js";

const reportOf = (statuses: Record<string, TestStatus>): TestReport => ({
  tests: Object.entries(statuses).map(([name, status]) => ({ name, status })),
});
const expected = { failToPass: ["new"], passToPass: ["old", "older"] };

test.each<[Record<string, TestStatus>, number, string]>([
  [{ new: "passed", old: "passed", older: "passed", unlisted: "failed" }, 1, "solved"],
  [{ new: "expected-failure", old: "skipped", older: "passed" }, 1, "solved"],
  [{ new: "passed", old: "failed", older: "passed" }, 0.666667, "tests-failed"],
  [{ new: "skipped", old: "passed", older: "passed" }, 0.666667, "tests-skipped"],
  [{ new: "passed" }, 0.333333, "tests-missing"],
  [{ new: "skipped", old: "skipped", older: "skipped" }, 0, "tests-skipped"],
  [{ unlisted: "passed" }, 0, "no-tests-ran"],
  [{}, 0, "no-tests-ran"],
])("%j scores %d: %s", (statuses, score, reason) => {
  const solved = reason === "solved";
  expect(gradeTests(reportOf(statuses), expected)).toMatchObject({ solved, score, reason });
});

test("a report with a defect scores nothing, whatever it lists", () => {
  const defect = { reason: "report-cut-off", detail: "It ends early." } as const;
  const verdict = gradeTests({ ...reportOf({ new: "passed" }), defect }, { failToPass: ["new"] });
  expect(verdict).toMatchObject({ solved: false, score: 0, reason: "report-cut-off" });
});

test("with mayFail, only the listed tests pass by failing as expected", () => {
  const report = reportOf({ new: "expected-failure", old: "expected-failure", older: "passed" });
  const { checks } = gradeTests(report, { ...expected, mayFail: ["old"] });
  expect(checks.filter(({ passed }) => !passed).map(({ name }) => name)).toEqual(["new"]);
});

test("an id cut off inside its brackets passes when all that it could be pass", () => {
  const report = reportOf({
    "t.py::a[one two]": "passed",
    "t.py::a[one three]": "passed",
    "t.py::a[two one]": "passed",
    "t.py::a[two two]": "failed",
    "t::b[[1] x]": "passed",
  });
  const solves = (name: string) => gradeTests(report, { failToPass: [name] }).solved;
  expect(solves("t.py::a[one")).toBe(true);
  expect(solves("t.py::a[two")).toBe(false);
  expect(solves("t.py::a[six")).toBe(false);
  expect(solves("t.py::a")).toBe(false);
  expect(solves("t.py::b[[1]")).toBe(true);
});

test("with no expected tests, all must pass and a skip fails", () => {
  expect(gradeTests(reportOf({ a: "passed", constructor: "passed" })).solved).toBe(true);
  expect(gradeTests(reportOf({ a: "passed", b: "skipped" })).solved).toBe(false);
  expect(gradeTests(reportOf({})).reason).toBe("no-tests-ran");
});

test("the order of a report never changes the verdict", () => {
  const result = fc.record({
    name: fc.constantFrom("new", "old", "older", "unlisted"),
    status: fc.constantFrom<TestStatus>("passed", "failed", "skipped", "expected-failure"),
  });
  fc.assert(
    fc.property(fc.array(result), fc.boolean(), (tests, othersMustPass) => {
      const required = { ...expected, othersMustPass };
      const reversed = gradeTests({ tests: tests.toReversed() }, required);
      expect(gradeTests({ tests }, required)).toEqual(reversed);
    }),
  );
});

test("a reward decides, and its detail gives the fraction", () => {
  const half = reportOf({ a: "passed", b: "failed" });
  expect(gradeReward(2, half)).toMatchObject({ solved: true, score: 1 });
  expect(gradeReward(0.9)).toMatchObject({ solved: false, score: 0.9 });
  expect(gradeReward(0, half)).toMatchObject({ solved: false, score: 0.5 });
  expect(gradeReward(0, reportOf({ a: "passed" }))).toMatchObject({ solved: false, score: 0 });
});

test("a list that nothing could fail, or a misspelt one, is refused", () => {
  const header = { format: "tallyproof/expected-tests", formatVersion: 1 };
  const read = (lists: object) => () => expectedTestsFormat.validate({ ...header, ...lists });
  expect(read({ passToPass: ["a"] })).toThrow("doing nothing solves the task");
  expect(read({ failToPass: ["a"], passtopass: ["b"] })).toThrow("passtopass");
});
