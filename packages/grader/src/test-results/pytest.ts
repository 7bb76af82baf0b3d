import {
  countOf,
  cutOff,
  heldToTotals,
  logLines,
  type TestReport,
  type TestResult,
  type TestStatus,
  totalOf,
} from "./test-report.js";

const SUMMARY_TITLE = /^=+ short test summary info =+$/;
const SECTION_TITLE =
  /^=+ (FAILURES|ERRORS|PASSES|XFAILURES|XPASSES|RERUNS|warnings summary|short test summary info) =+$/;
const TOTALS = /^(=+ )?(no tests ran|\d+ [a-z ]{1,40}(, \d+ [a-z ]{1,40})*) in [\d.]+ ?s/;
const SUMMARY_LINE = /^(PASSED|FAILED|ERROR|XFAIL|XPASS) (.+)$/;
const PROGRESS_END =
  / (PASSED|FAILED|ERROR|XFAIL|XPASS|SKIPPED|RERUN|xfail)(?= \(| +\[| +[\d.]+[mun]?s$|$)/;
const STATUS_LINE = /^(?:[A-Z]+(?: \(.*\))?(?: +\[[ \d%/]+\])?$|SUBFAIL)/;
// pytest-xdist puts the worker first and the name last.
const WORKER = /^\[gw\d+\](?: \[[ \d%/]+\]| [\d.]+[mun]?s)? /;
// pytest 9 writes `SUBFAILED[message] (values)`, and pytest-subtests `[message] (values) SUBFAIL`.
const FAILED_SUBTEST = /^(?:[[(].* )?SUBFAIL/;
const SUBTEST_MESSAGE = /^SUBFAIL\w*\[[^[\]]*\]|^\[[^[\]]*\](?=(?: \(.*\))? SUBFAIL)/gm;
const NODE_ID = /^(?:[^\s:]+|[^:]+\.py)::/;
const COLLECTION_ERROR = /^_* ?ERROR collecting (\S+)/;

/**
 * Reads the log of one run of `pytest -rA` or `pytest -v`. Tests are named by their node ids. One
 * with a failed subtest has failed, although pytest says that it passed.
 */
export function parsePytestLog(log: string): TestReport {
  const lines = logLines(log);
  const { tests, failures } = testsIn(lines);
  const end = lines.findLastIndex((line) => TOTALS.test(line));
  if (end <= lines.findLastIndex((line) => SUMMARY_TITLE.test(line))) {
    return tests.length === 0 ? { tests } : cutOff(tests, "The log ends before pytest's totals.");
  }
  const total = (label: string): number => totalOf(lines[end] ?? "", label);
  const passed = total("passed") + total("xpassed");
  return heldToTotals(tests, { passed, failed: total("failed") + total("error") }, failures);
}

/**
 * What tests print is quoted between the progress lines and the last summary, so nothing there is
 * a pass. A failure counts from any summary, so that printing another does not undo it.
 */
function testsIn(lines: readonly string[]): { tests: TestResult[]; failures: number } {
  const firstSection = lines.findIndex((line) => SECTION_TITLE.test(line));
  const progress = progressTests(firstSection < 0 ? lines : lines.slice(0, firstSection));
  const lastSummary = lines.findLastIndex((line) => SUMMARY_TITLE.test(line));
  const summary = lastSummary < 0 ? [] : summaryTests(lines.slice(lastSummary));
  const named = new Set(summary.map(({ name }) => name));
  const firstSummary = lines.findIndex((line) => SUMMARY_TITLE.test(line));
  const earlier = summaryTests(lines.slice(firstSummary, lastSummary));
  const uncollected = (summary.length > 0 ? [] : lines)
    .flatMap((line) => COLLECTION_ERROR.exec(line)?.[1] ?? [])
    .map((name): TestResult => ({ name, status: "failed" }));
  const unnamed = progress.filter(({ name }) => !named.has(name));
  const tests = [
    ...progress.filter(({ name, status }) => status !== "passed" || !named.has(name)),
    ...earlier.filter(({ name, status }) => status === "failed" && named.has(name)),
    ...summary,
    ...uncollected,
  ];
  const failures = Math.max(
    countOf([...progress, ...uncollected], "failed"),
    countOf([...unnamed, ...summary], "failed"),
  );
  return { tests, failures };
}

/** With `-s` or live logging, a test's output comes between its name and its status. */
function progressTests(lines: readonly string[]): TestResult[] {
  const tests: TestResult[] = [];
  let running: { name: string; at: number } | undefined;
  for (const line of lines) {
    if (WORKER.test(line)) {
      tests.push(...summaryTest(line.replace(WORKER, "")));
      continue;
    }
    const starts = NODE_ID.test(line);
    if (starts) running = { name: startedName(line), at: tests.length };
    if (!running) continue;
    const rest = starts ? line.slice(running.name.length) : ` ${line}`;
    const word = progressWord(rest, starts || STATUS_LINE.test(line));
    if (word === undefined || word === "RERUN") continue;
    // A test may print a status of its own, so it passes only once, and any failure stands.
    const status = statusOf(word);
    if (tests.at(running.at)?.status === "passed") tests.splice(running.at, 1);
    if (status !== "passed" || tests.length === running.at) {
      tests.push({ name: running.name, status });
    }
  }
  return tests;
}

function progressWord(text: string, mayHoldStatus: boolean): string | undefined {
  if (mayHoldStatus && text.includes(" SUBFAIL")) return "FAILED";
  const word = mayHoldStatus ? PROGRESS_END.exec(text)?.[1] : undefined;
  // Output with no newline runs into the status. The totals show up a pass that was only printed.
  return word ?? (/(?<!SUB)PASSED$/.test(text) ? "PASSED" : undefined);
}

function startedName(line: string): string {
  const beforeStatus = line.slice(0, PROGRESS_END.exec(line)?.index ?? 0).replace(/ <- \S+$/, "");
  return /^[^\s[]+\[.*\]$/.test(beforeStatus) ? beforeStatus : withoutMessage(line);
}

/** A subtest's message may run over several lines, and comes before its test's name. */
function summaryTests(lines: readonly string[]): TestResult[] {
  const text = lines.join("\n").replace(SUBTEST_MESSAGE, (start) => start.replaceAll("\n", " "));
  return text.split("\n").flatMap(summaryTest);
}

function summaryTest(line: string): TestResult[] {
  if (FAILED_SUBTEST.test(line)) {
    // The subtest's values come first, and may look like a node id themselves.
    const starts = [...line.matchAll(/(?<=(?:SUBFAIL|[)\]]) )[^\s:]+::/g)].slice(0, 8);
    return starts.map(({ index }) => ({
      name: withoutMessage(line.slice(index)),
      status: "failed",
    }));
  }
  const [, word, rest] = SUMMARY_LINE.exec(line) ?? /^(SKIPPED) ([^\s:]+::.+)$/.exec(line) ?? [];
  if (rest === undefined) return [];
  const name = word === "PASSED" ? rest.replace(/ <- \S+$/, "") : withoutMessage(rest);
  return [{ name, status: statusOf(word) }];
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
