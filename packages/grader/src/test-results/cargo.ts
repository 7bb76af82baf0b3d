import {
  cutOff,
  heldToTotals,
  logLines,
  type TestReport,
  type TestResult,
  type TestStatus,
  totalOf,
} from "./test-report.js";

const START = /^running \d+ tests?$/;
// Output that escapes capture may come before a test's line, and between its name and its status.
const RESULT = /test (\S+(?: - .{1,300}?)?) \.\.\.(?: (.*))?$/;
const MAX_LINE = 4096;
const QUOTED_OUTPUT = /^(failures|successes):$/;
const TOTALS = /^test result: (ok|FAILED)\. \d+ passed; \d+ failed;/;

/**
 * Reads the log of `cargo test`. A test is named by its module path, and also answers to its last
 * part. A doc test is named without its line number, which any patch may move.
 */
export function parseCargoLog(log: string): TestReport {
  const tests: TestResult[] = [];
  let binary: string[] | undefined;
  let quoting = false;
  for (const line of logLines(log)) {
    if (START.test(line) && !quoting) {
      if (binary) break;
      binary = [];
    }
    if (!binary) continue;
    quoting ||= QUOTED_OUTPUT.test(line);
    binary.push(line);
    if (!TOTALS.test(line)) continue;

    const said = { passed: totalOf(line, "passed"), failed: totalOf(line, "failed") };
    const report = heldToTotals(testsOf(binary, "passed"), said);
    for (const test of report.tests) tests.push(test);
    if (report.defect) return { ...report, tests };
    [binary, quoting] = [undefined, false];
  }
  if (!binary) return { tests };
  const detail = 'A test binary ended before its "test result" line.';
  return cutOff(tests.concat(testsOf(binary, "failed")), detail);
}

/** The list that closes a binary's run names every failure, even one whose status is buried. */
function testsOf(lines: readonly string[], buried: TestStatus): TestResult[] {
  const quoted = lines.findIndex((line) => QUOTED_OUTPUT.test(line));
  const statuses = new Map<string, TestStatus>();
  for (const line of quoted < 0 ? lines : lines.slice(0, quoted)) {
    const [, title, rest = ""] = RESULT.exec(line.slice(0, MAX_LINE)) ?? [];
    if (title === undefined || rest.startsWith("bench:")) continue;
    const name = title.replace(/ - (should panic|compile fail|compile)$/, "");
    if (statuses.get(name) !== "failed") statuses.set(name, statusOf(rest) ?? buried);
  }
  const list = lines.lastIndexOf("failures:");
  const failures = list > lines.lastIndexOf("successes:") ? lines.slice(list) : [];
  for (const line of failures) if (line.startsWith("    ")) statuses.set(line.trim(), "failed");
  return [...statuses].map(([name, status]) => ({
    name: name.replace(/ \(line \d+\)$/, ""),
    aliases: [name, name.split("::").at(-1) ?? name],
    status,
  }));
}

function statusOf(text: string): TestStatus | undefined {
  if (/^ignored(,|$)/.test(text)) return "skipped";
  if (text === "ok") return "passed";
  return text === "FAILED" ? "failed" : undefined;
}
