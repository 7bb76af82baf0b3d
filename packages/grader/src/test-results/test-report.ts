/** How one test ended. An error in its set-up or teardown is `failed`. */
export type TestStatus = "passed" | "expected-failure" | "skipped" | "failed";

/** One test, as its runner reported it. */
export interface TestResult {
  readonly name: string;
  /** Other names that a task may know it by, such as a docstring. Tests may share one. */
  readonly aliases?: readonly string[];
  readonly status: TestStatus;
}

/** Why nothing in a report can be trusted. */
export interface ReportDefect {
  readonly reason: "no-report" | "report-cut-off" | "report-inconsistent" | "report-unreadable";
  readonly detail: string;
}

/** What a test runner said. A name may come more than once; its worst status stands. */
export interface TestReport {
  readonly tests: readonly TestResult[];
  readonly defect?: ReportDefect;
}

const BEST_TO_WORST: readonly TestStatus[] = ["passed", "expected-failure", "skipped", "failed"];

export function worse(a: TestStatus, b: TestStatus): TestStatus {
  return BEST_TO_WORST.indexOf(a) >= BEST_TO_WORST.indexOf(b) ? a : b;
}

export function countOf(tests: readonly TestResult[], status: TestStatus): number {
  return tests.filter((test) => test.status === status).length;
}

export function cutOff(tests: readonly TestResult[], detail: string): TestReport {
  return { tests, defect: { reason: "report-cut-off", detail } };
}

export function unreadable(detail: string): TestReport {
  return { tests: [], defect: { reason: "report-unreadable", detail } };
}

/** The report of a run whose tests do not add up to the runner's own total. */
export function miscounted(tests: readonly TestResult[], found: string, said: number): TestReport {
  const detail = `The log lists ${found}, but its runner counted ${said}.`;
  return { tests, defect: { reason: "report-inconsistent", detail } };
}

/**
 * Holds what was read against the runner's totals. A pass too many was forged or misread, and a
 * failure too few may belong to a test that was read as passing.
 */
export function heldToTotals(
  tests: readonly TestResult[],
  said: { readonly passed?: number; readonly failed: number },
  failures = countOf(tests, "failed"),
): TestReport {
  const passes = countOf(tests, "passed");
  if (passes > (said.passed ?? passes)) {
    return miscounted(tests, `${passes} passes`, said.passed ?? 0);
  }
  return failures < said.failed
    ? miscounted(tests, `${failures} failures`, said.failed)
    : { tests };
}

/** The tests of a file or suite that failed as a whole, as in a teardown: none of them has passed. */
export function failedAsWhole(tests: readonly TestResult[]): TestResult[] {
  return tests.map((test) => (test.status === "skipped" ? test : { ...test, status: "failed" }));
}

/** A log's lines, without colour codes or trailing space. */
export function logLines(log: string): string[] {
  const [plain = "", ...escaped] = log.split("\u001B");
  const text = plain + escaped.map((part) => part.replace(/^\[[0-9;]*[A-Za-z]/, "")).join("");
  return text.split(/\r\n?|\n/).map((line) => line.trimEnd());
}

/** The number before `label` in a line of totals such as `2 failed, 5 passed`, or 0. */
export function totalOf(totals: string, label: string): number {
  return Number(new RegExp(`\\b(\\d+) ${label}`).exec(totals)?.[1] ?? 0);
}
