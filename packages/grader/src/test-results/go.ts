import { isRecord } from "@tallyproof/core";
import { cutOff, logLines, type TestReport, type TestResult } from "./test-report.js";

interface GoEvent {
  readonly action: string;
  readonly packageName: string;
  readonly test: string | undefined;
}

const ENDINGS = { pass: "passed", fail: "failed", skip: "skipped" } as const;

/**
 * Reads the output of `go test -json`. A test is named `package::TestName/subtest`, and also
 * answers to that without the package. One that started and never ended has failed.
 */
export function parseGoTestJson(log: string): TestReport {
  const tests: TestResult[] = [];
  const openPackages = new Set<string>();
  const running = new Map<string, string>();
  for (const { action, packageName, test } of logLines(log).flatMap(eventIn)) {
    const ends = action === "pass" || action === "fail" || action === "skip";
    if (test === undefined) {
      if (ends) openPackages.delete(packageName);
      continue;
    }
    const name = `${packageName}::${test}`;
    openPackages.add(packageName);
    if (action === "run") running.set(name, test);
    // Go makes events of whatever looks like a result, so a pass needs its start.
    if (ends && (running.delete(name) || action !== "pass")) {
      tests.push({ name, aliases: [test], status: ENDINGS[action] });
    }
  }
  for (const [name, test] of running) tests.push({ name, aliases: [test], status: "failed" });
  const [open] = openPackages;
  return open === undefined ? { tests } : cutOff(tests, `The log ends inside package ${open}.`);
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
