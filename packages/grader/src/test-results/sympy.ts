import {
  cutOff,
  heldToTotals,
  logLines,
  type TestReport,
  type TestStatus,
  totalOf,
} from "./test-report.js";

const FILE_HEADING = /^(\S+\.py)\[\d+\]/;
const TEST_HEADING = /^(test_\w*)(?: |$)/;
const FAILURE_HEADING = /^(?:_* )?(\S+\.py):(test_\w*)(?: _*)?$/;
const UNLOADED_FILE = /^(?:_* )(\S+\.py)(?: _*)?$/;
const TOTALS = /^=* ?tests finished: /;

/**
 * Reads the log of sympy's `bin/test --verbose`. A test is named `path::function`, and also
 * answers to its bare function name, as SWE-bench lists it.
 */
export function parseSympyLog(log: string): TestReport {
  const lines = logLines(log);
  const tests: { name: string; aliases: string[]; status: TestStatus }[] = [];
  let file: string | undefined;
  let running: (typeof tests)[number] | undefined;
  for (const line of lines) {
    file = FILE_HEADING.exec(line)?.[1] ?? file;
    if (line.startsWith("___") || TOTALS.test(line)) file = running = undefined;
    const name = TEST_HEADING.exec(line)?.[1];
    if (file !== undefined && name !== undefined) {
      running = { name: `${file}::${name}`, aliases: [name], status: "failed" };
      tests.push(running);
    }
    if (running) running.status = statusAtEnd(line) ?? running.status;
  }
  if (tests.length === 0) return { tests };

  const failed = new Set(lines.map((line) => FAILURE_HEADING.exec(line)?.slice(1).join("::")));
  for (const test of tests) if (failed.has(test.name)) test.status = "failed";
  const end = lines.findLastIndex((line) => TOTALS.test(line));
  // The totals wrap at the terminal's width.
  const totals = lines.slice(end, end + 3).join(" ");
  if (end < 0 || file !== undefined || !totals.includes(" seconds")) {
    return cutOff(tests, 'The log ends before the "tests finished" line.');
  }
  const unloaded = lines.flatMap((line) => UNLOADED_FILE.exec(line)?.[1] ?? []);
  for (const name of unloaded) tests.push({ name, aliases: [], status: "failed" });
  const total = (label: string): number => totalOf(totals.replace(/[= ]+/g, " "), label);
  const passed = total("passed") + total("expected to fail but passed");
  return heldToTotals(tests, { passed, failed: total("failed") + total("exceptions") });
}

function statusAtEnd(line: string): TestStatus | undefined {
  const text = line.replace(/\[(OK|FAIL)\]$/, "").trimEnd();
  const mark = text.slice(text.lastIndexOf(" ") + 1);
  if (mark === "ok" || mark === "X") return "passed";
  if (mark === "f") return "expected-failure";
  if (mark === "F" || mark === "E") return "failed";
  // Skipped, too slow, timed out or interrupted.
  return /^[swTK]$/.test(mark) ? "skipped" : undefined;
}
