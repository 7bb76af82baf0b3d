import { sum } from "@tallyproof/core";
import {
  cutOff,
  heldToTotals,
  logLines,
  type TestReport,
  type TestResult,
  type TestStatus,
} from "./test-report.js";

interface Started {
  readonly method: string;
  readonly owner: string;
  readonly docstring?: string;
  /** Before Python 3.11, a class that skips itself prints only that, after the test before it. */
  readonly isOldStyle: boolean;
  status: TestStatus;
}

const DOTS = " ...";
const HEADING = /^([^\s(]+) \(([^\s()]+)\)(?= \.\.\.|$)/;
// Output with no newline of its own, such as Django's "Applying x...", runs into the next heading.
const HEADING_AFTER_OUTPUT = /(?<=\.\.\.)(test\w*) \(([\w.]+)\)(?= \.\.\.|$)/;
const FAILURE_HEADING = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): ([^\s(]+) \(([^\s()]+)\)/;
const RULE = /^(={70}|-{70})$/;
const AFTER_RULE = /^(FAIL: |ERROR: |UNEXPECTED SUCCESS: |Ran \d)/;
const TOTAL = /^Ran (\d+) tests? in [\d.]+s$/;
const VERDICT = /^(OK|FAILED|NO TESTS RAN)\b/;

/**
 * Reads the log of `python -m unittest -v`, or of Django's runner at verbosity 2. A test is named
 * `test_x (module.Class)`. It also answers to its dotted path and its docstring's first line.
 */
export function parseUnittestLog(log: string): TestReport {
  const lines = logLines(log);
  const { started, lastStart } = startedTests(lines);
  const failed = new Set(lines.flatMap(failureName));
  const tests = started.map((test) => resultOf(test, failed));
  if (tests.length === 0) return { tests };
  // A class's set-up or teardown can fail without a line of its own.
  const names = new Set(tests.map(({ name }) => name));
  for (const name of failed) if (!names.has(name)) tests.push({ name, status: "failed" });

  const totals = lines.map((line, index) => {
    const isTotal = VERDICT.test(lines[index + 2] ?? "") && TOTAL.test(line);
    return isTotal ? Number(TOTAL.exec(line)?.[1]) : undefined;
  });
  if (totals.findLastIndex((total) => total !== undefined) < lastStart) {
    return cutOff(tests, 'The log ends before the "Ran N tests" line and its verdict.');
  }
  const passed = sum(totals.map((total) => total ?? 0));
  const verdicts = lines.filter((_, index) => totals[index - 2] !== undefined).join();
  const counts = [...verdicts.matchAll(/(?:\(|, )(?:failures|errors)=(\d+)/g)];
  const said = { passed, failed: sum(counts.map(([, count]) => Number(count))) };
  return heldToTotals(tests, said, lines.filter((line) => /^(FAIL|ERROR): /.test(line)).length);
}

/** A test's own output may come between its heading and its status, so the last status stands. */
function startedTests(lines: readonly string[]): { started: Started[]; lastStart: number } {
  const started: Started[] = [];
  let lastStart = -1;
  let running: Started | undefined;
  for (const [index, line] of lines.entries()) {
    const nextLine = lines[index + 1] ?? "";
    if (RULE.test(line) && AFTER_RULE.test(nextLine)) running = undefined;
    const test = headingIn(line, nextLine);
    if (test) {
      started.push(test);
      running = test;
      lastStart = index;
    }
    if (running) running.status = statusAtEnd(line, running.status) ?? running.status;
    if (running?.isOldStyle && /(^|\.\.\. )ok$/.test(line) && nextLine.startsWith("skipped ")) {
      running = undefined;
    }
  }
  return { started, lastStart };
}

function headingIn(line: string, nextLine: string): Started | undefined {
  // Before Python 3.11 a test with a failed subtest gets no status, and the next shares its line.
  const match = line
    .split(`${DOTS} `)
    .map((part) => HEADING_AFTER_OUTPUT.exec(part) ?? HEADING.exec(part))
    .findLast((found) => found !== null);
  const [heading = "", method, path] = match ?? [];
  if (method === undefined || path === undefined) return undefined;
  const owner = ownerOf(method, path);
  const test = { method, owner, isOldStyle: owner === path, status: "failed" } as const;
  if (!line.endsWith(heading)) return test;
  const dots = `${nextLine} `.lastIndexOf(`${DOTS} `);
  return dots < 0 ? undefined : { ...test, docstring: nextLine.slice(0, dots).trim() };
}

function statusAtEnd(line: string, soFar: TestStatus): TestStatus | undefined {
  if (/skipped ['"]/.test(line) && /['"]$/.test(line)) return "skipped";
  if (line.endsWith("expected failure")) return "expected-failure";
  if (soFar === "skipped" && line === "ok") return "passed";
  // Output may trail a status, so only a line that is nothing but a failure overturns one.
  if (soFar !== "failed") return /^(FAIL|ERROR|unexpected success)$/.test(line) ? "failed" : soFar;
  return line.endsWith("ok") ? "passed" : undefined;
}

// Python 3.11 began to repeat the method at the end of the path.
function ownerOf(method: string, path: string): string {
  return path.endsWith(`.${method}`) ? path.slice(0, -method.length - 1) : path;
}

function failureName(line: string): string[] {
  const [, method, path = ""] = FAILURE_HEADING.exec(line) ?? [];
  return method === undefined ? [] : [`${method} (${ownerOf(method, path)})`];
}

function resultOf(test: Started, failed: ReadonlySet<string>): TestResult {
  const { method, owner, docstring, status } = test;
  const name = `${method} (${owner})`;
  const aliases = [`${owner}.${method}`, `${method} (${owner}.${method})`];
  return {
    name,
    aliases: docstring === undefined ? aliases : [...aliases, docstring],
    status: failed.has(name) ? "failed" : status,
  };
}
