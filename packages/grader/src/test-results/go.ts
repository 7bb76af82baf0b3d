import { isRecord } from "@tallyproof/core/internal";
import {
  countOf,
  cutOff,
  failedAsWhole,
  logLines,
  type TestReport,
  type TestResult,
  type TestStatus,
} from "./test-report.js";

interface GoEvent {
  readonly action: string;
  readonly packageName: string;
  readonly test: string | undefined;
}

const ENDINGS = { pass: "passed", fail: "failed", skip: "skipped" } as const;

/**
 * Reads the output of `go test -json`. A test is named `package::TestName/subtest`, and also
 * answers to that without the package. One that started and never ended has failed. A package that
 * fails with no failed test fails them all, and is listed as a failed test itself.
 */
export function parseGoTestJson(log: string): TestReport {
  const tests: TestResult[] = [];
  const open = new Map<string, { ended: TestResult[]; running: Set<string> }>();

  function close(packageName: string, hasFailed: boolean): void {
    const { ended = [], running = [] } = open.get(packageName) ?? {};
    open.delete(packageName);
    for (const test of running) ended.push(resultOf(packageName, test, "failed"));
    const isBroken = hasFailed && countOf(ended, "failed") === 0;
    for (const test of isBroken ? failedAsWhole(ended) : ended) tests.push(test);
    if (isBroken) tests.push({ name: packageName, status: "failed" });
  }

  for (const { action, packageName, test } of logLines(log).flatMap(eventIn)) {
    const ends = action === "pass" || action === "fail" || action === "skip";
    if (test === undefined) {
      if (ends) close(packageName, action === "fail");
      continue;
    }
    const state = open.get(packageName) ?? { ended: [], running: new Set<string>() };
    open.set(packageName, state);
    // A benchmark that goes well has no ending.
    if (action === "run" && !test.startsWith("Benchmark")) state.running.add(test);
    // Go makes events of whatever looks like a result, so a pass needs its start.
    if (ends && (state.running.delete(test) || action !== "pass")) {
      state.ended.push(resultOf(packageName, test, ENDINGS[action]));
    }
  }
  const unfinished = [...open.keys()];
  for (const packageName of unfinished) close(packageName, false);
  const [first] = unfinished;
  return first === undefined ? { tests } : cutOff(tests, `The log ends inside package ${first}.`);
}

function resultOf(packageName: string, test: string, status: TestStatus): TestResult {
  return { name: `${packageName}::${test}`, aliases: [test], status };
}

function eventIn(line: string): GoEvent[] {
  if (!line.startsWith("{")) return [];
  let event: unknown;
  try {
    event = JSON.parse(line);
  } catch {
    // The compiler's errors share the stream.
    return [];
  }
  if (!isRecord(event) || typeof event.Action !== "string") return [];
  const packageName = typeof event.Package === "string" ? event.Package : "";
  const test = typeof event.Test === "string" ? event.Test : undefined;
  return [{ action: event.Action, packageName, test }];
}
