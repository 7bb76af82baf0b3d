import {
  countOf,
  cutOff,
  logLines,
  miscounted,
  type TestReport,
  type TestResult,
  type TestStatus,
  totalOf,
} from "./test-report.js";

const SUMMARY_TITLE = /^=+ short test summary info =+$/;
const SECTION_TITLE = /^=+ (FAILURES|ERRORS|PASSES|warnings summary|short test summary info) =+$/;
const TOTALS = /^(=+ )?(no tests ran|\d+ [a-z]+(, \d+ [a-z ]+)*) in [\d.]+ ?s/;
const SUMMARY_LINE = /^(PASSED|FAILED|ERROR|XFAIL|XPASS) (.+)$/;
const PROGRESS_END = / (PASSED|FAILED|ERROR|XFAIL|XPASS|SKIPPED|xfail)(?= \(| +\[|$)/;

/** Reads the log of one run of `pytest -rA` or `pytest -v`. Tests are named by their node ids. */
export function parsePytestLog(log: string): TestReport {
  const lines = logLines(log);
  const tests = testsIn(lines);
  const end = lines.findLastIndex((line) => TOTALS.test(line));
  if (end <= lines.findLastIndex((line) => SUMMARY_TITLE.test(line))) {
    return tests.length === 0 ? { tests } : cutOff(tests, "The log ends before pytest's totals.");
  }
  const totals = lines[end] ?? "";
  const said = totalOf(totals, "passed") + totalOf(totals, "xpassed");
  const passed = countOf(tests, "passed");
  return passed > said ? miscounted(tests, `${passed} passes`, said) : { tests };
}

/**
 * What tests print is quoted between the progress lines and the last summary, so nothing there is
 * a pass. A failure counts from any summary, so that printing another does not undo it.
 */
function testsIn(lines: readonly string[]): TestResult[] {
  const firstSection = lines.findIndex((line) => SECTION_TITLE.test(line));
  const progress = (firstSection < 0 ? lines : lines.slice(0, firstSection)).flatMap(progressTest);
  const lastSummary = lines.findLastIndex((line) => SUMMARY_TITLE.test(line));
  if (lastSummary < 0) return progress;

  const firstSummary = lines.findIndex((line) => SUMMARY_TITLE.test(line));
  const summary = lines.slice(lastSummary).flatMap(summaryTest);
  const named = new Set(summary.map(({ name }) => name));
  const earlier = lines.slice(firstSummary, lastSummary).flatMap(summaryTest);
  return [
    ...progress.filter(({ name, status }) => status !== "passed" || !named.has(name)),
    ...earlier.filter(({ name, status }) => status === "failed" && named.has(name)),
    ...summary,
  ];
}

function progressTest(line: string): TestResult[] {
  const match = PROGRESS_END.exec(line);
  const name = line.slice(0, match?.index ?? 0).replace(/ <- \S+$/, "");
  return name.includes("::") ? [{ name, status: statusOf(match?.[1]) }] : [];
}

function summaryTest(line: string): TestResult[] {
  const [, word, rest] = SUMMARY_LINE.exec(line) ?? [];
  if (rest === undefined) return [];
  return [{ name: word === "PASSED" ? rest : withoutMessage(rest), status: statusOf(word) }];
}

// Both a message and a test's [parameters] may hold spaces and dashes.
function withoutMessage(text: string): string {
  const path = text.indexOf("::") + 1;
  const length = /^[^ []*(\[.*?\](?= |$))?/.exec(text.slice(path))?.[0].length ?? 0;
  return text.slice(0, path + length);
}

function statusOf(word = ""): TestStatus {
  if (word === "PASSED" || word === "XPASS") return "passed";
  if (word === "SKIPPED") return "skipped";
  return word.toUpperCase() === "XFAIL" ? "expected-failure" : "failed";
}
