import {
  countOf,
  cutOff,
  logLines,
  miscounted,
  type TestReport,
  type TestResult,
  totalOf,
} from "./test-report.js";

const START = /^running \d+ tests?$/;
const RESULT = /^test (.+?) \.\.\. (ok|FAILED|ignored)\b/;
const QUOTED_OUTPUT = /^(failures|successes):$/;
const TOTALS = /^test result: (ok|FAILED)\. \d+ passed; \d+ failed;/;

/**
 * Reads the log of `cargo test`. A test is named by its module path, and also answers to its last
 * part. A doc test is named without its line number, which any patch may move.
 */
export function parseCargoLog(log: string): TestReport {
  const tests: TestResult[] = [];
  let binary: { readonly tests: TestResult[]; quoting: boolean } | undefined;
  for (const line of logLines(log)) {
    if (START.test(line) && !binary?.quoting) {
      if (binary) break;
      binary = { tests: [], quoting: false };
    }
    if (!binary) continue;
    binary.quoting ||= QUOTED_OUTPUT.test(line);
    if (!binary.quoting) binary.tests.push(...testIn(line));
    if (!TOTALS.test(line)) continue;

    for (const test of binary.tests) tests.push(test);
    const passed = countOf(binary.tests, "passed");
    const said = totalOf(line, "passed");
    if (passed > said) return miscounted(tests, `${passed} passes`, said);
    binary = undefined;
  }
  if (!binary) return { tests };
  return cutOff(tests.concat(binary.tests), 'A test binary ended before its "test result" line.');
}

function testIn(line: string): TestResult[] {
  const [, title, word] = RESULT.exec(line) ?? [];
  if (title === undefined) return [];
  const name = title.replace(/ - (should panic|compile fail|compile)$/, "");
  const status = word === "ok" ? "passed" : word === "ignored" ? "skipped" : "failed";
  const aliases = [name, name.split("::").at(-1) ?? name];
  return [{ name: name.replace(/ \(line \d+\)$/, ""), aliases, status }];
}
