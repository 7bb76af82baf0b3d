import { round6 } from "@tallyproof/core";
import { checkKind, checkShape, clamp, compareText } from "@tallyproof/core/internal";
import type { ExpectedTests } from "./expected-tests.js";
import { testFinder } from "./find-tests.js";
import {
  type ReportDefect,
  type TestReport,
  type TestResult,
  type TestStatus,
  worse,
} from "./test-report.js";

/** How one required test counted. */
export interface TestCheck {
  readonly name: string;
  /** The list that requires it, or `other` for a test in none. */
  readonly list: "failToPass" | "passToPass" | "mustPass" | "other";
  readonly status: TestStatus | "missing";
  readonly passed: boolean;
}

/** What a test run comes to. */
export interface TestVerdict {
  /** Every required test passed. */
  readonly solved: boolean;
  /** The fraction of the required tests that passed. */
  readonly score: number;
  readonly reason:
    | "solved"
    | "tests-failed"
    | "tests-missing"
    | "tests-skipped"
    | "no-tests-ran"
    | ReportDefect["reason"];
  readonly explanation: string;
  /** Each required test, by name. */
  readonly checks: readonly TestCheck[];
}

/**
 * Grades a report against the tests that a task requires. A report with a defect scores 0. With no
 * `expected`, every reported test is required, which cannot catch a test that never ran.
 *
 * @example
 * const report = parseTestReport("tap", "ok 1 - adds\nnot ok 2 - carries\n1..2\n");
 * gradeTests(report, { failToPass: ["carries"], passToPass: ["adds"] }).score; // 0.5
 */
export function gradeTests(report: TestReport, expected?: ExpectedTests): TestVerdict {
  checkShape("report", report, { tests: [{ name: "text", status: "text" }] });
  if (expected)
    checkShape("expected", expected, {
      "failToPass?": ["text"],
      "passToPass?": ["text"],
      "mustPass?": ["text"],
    });
  const checks = checksOf(report.tests, expected);
  const unsolved = { solved: false, score: 0, checks };
  if (report.defect) {
    return { ...unsolved, reason: report.defect.reason, explanation: report.defect.detail };
  }
  if (checks.every(({ status }) => status === "missing")) {
    return { ...unsolved, reason: "no-tests-ran", explanation: "No required test ran." };
  }
  if (checks.every(({ status }) => status === "skipped" || status === "missing")) {
    return {
      ...unsolved,
      reason: "tests-skipped",
      explanation: "The required tests were skipped.",
    };
  }
  const misses = checks.filter(({ passed }) => !passed);
  const passed = checks.length - misses.length;
  return {
    solved: misses.length === 0,
    score: round6(passed / checks.length),
    reason: reasonOf(misses),
    explanation: `${passed} of ${checks.length} required tests passed.`,
    checks,
  };
}

/**
 * Grades a Harbor reward: 1 or more is solved. The reward decides; a `report` gives the detail,
 * and the fraction passed when the reward is 0 and the report shows why.
 */
export function gradeReward(reward: number, report?: TestReport): TestVerdict {
  const solved = checkKind("reward", reward, "a number") >= 1;
  const detail = report ? gradeTests(report) : undefined;
  const explanation = `The reward is ${reward}.`;
  if (detail && !detail.solved && reward <= 0) {
    return { ...detail, explanation: `${explanation} ${detail.explanation}` };
  }
  const reason = solved ? "solved" : "tests-failed";
  const score = round6(clamp(reward, 0, 1));
  return { solved, score, reason, explanation, checks: detail?.checks ?? [] };
}

function checksOf(tests: readonly TestResult[], expected?: ExpectedTests): TestCheck[] {
  const find = testFinder(tests);
  const mayFail = expected?.mayFail && new Set(expected.mayFail);
  const checks = new Map<string, TestCheck>();
  const claimed = new Set<TestResult>();

  function addCheck(name: string, list: TestCheck["list"]): void {
    if (checks.has(name)) return;
    const found = find(name);
    for (const test of found) claimed.add(test);
    const passes = ({ status }: TestResult): boolean =>
      status === "passed" ||
      (status === "expected-failure" && (mayFail?.has(name) ?? true)) ||
      (status === "skipped" && list === "passToPass");
    const status = found.length === 0 ? "missing" : found.map((test) => test.status).reduce(worse);
    checks.set(name, { name, list, status, passed: found.length > 0 && found.every(passes) });
  }

  // The strictest list comes first, for a name that is in two.
  for (const list of ["failToPass", "mustPass", "passToPass"] as const) {
    for (const name of expected?.[list] ?? []) addCheck(name, list);
  }
  const counts = (test: TestResult): boolean =>
    !expected || (expected.othersMustPass === true && test.status !== "skipped");
  const others = tests.filter((test) => !claimed.has(test) && counts(test));
  for (const { name } of others) addCheck(name, "other");
  return [...checks.values()].sort((a, b) => compareText(a.name, b.name));
}

function reasonOf(misses: readonly TestCheck[]): TestVerdict["reason"] {
  if (misses.length === 0) return "solved";
  if (misses.every(({ status }) => status === "missing")) return "tests-missing";
  return misses.every(({ status }) => status === "skipped") ? "tests-skipped" : "tests-failed";
}
