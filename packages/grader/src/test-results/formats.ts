import { decodeText } from "@tallyproof/core";
import { checkKind, wrongArgument } from "@tallyproof/core/internal";
import { parseCargoLog } from "./cargo.js";
import { parseGoTestJson } from "./go.js";
import { parseHarborResults, parseJestJson } from "./json-reports.js";
import { parseJunit } from "./junit.js";
import { parsePytestLog } from "./pytest.js";
import { parseSympyLog } from "./sympy.js";
import { parseTap } from "./tap.js";
import { type TestReport, unreadable } from "./test-report.js";
import { parseUnittestLog } from "./unittest.js";

/** The formats that {@link parseTestReport} reads. The first three are files, the rest logs. */
export const TEST_REPORT_FORMATS = [
  "junit",
  "jest",
  "harbor",
  "pytest",
  "unittest",
  "sympy",
  "tap",
  "go",
  "cargo",
] as const;

/** One of {@link TEST_REPORT_FORMATS}. */
export type TestReportFormat = (typeof TEST_REPORT_FORMATS)[number];

/** The most that a report or log may hold: 32 MiB. */
export const MAX_TEST_REPORT_BYTES = 33_554_432;

const MAX_TESTS = 200_000;

const PARSERS: Readonly<Record<TestReportFormat, (text: string) => TestReport>> = {
  junit: parseJunit,
  jest: parseJestJson,
  harbor: parseHarborResults,
  pytest: parsePytestLog,
  unittest: parseUnittestLog,
  sympy: parseSympyLog,
  tap: parseTap,
  go: parseGoTestJson,
  cargo: parseCargoLog,
};

/**
 * Reads a test runner's report or log. The code under test can write anything there, so this
 * never throws: what cannot be trusted comes back with a `defect`.
 *
 * @example
 * parseTestReport("tap", "ok 1 - adds\n1..2\n").defect?.reason; // report-cut-off
 */
export function parseTestReport(format: TestReportFormat, input: string | Uint8Array): TestReport {
  if (!TEST_REPORT_FORMATS.includes(format))
    throw wrongArgument("format", format, `one of ${TEST_REPORT_FORMATS.join(", ")}`);
  if (!ArrayBuffer.isView(input)) checkKind("input", input, "text");
  if (input.length > MAX_TEST_REPORT_BYTES) return unreadable("The report is over 32 MiB.");
  const report = PARSERS[format](decodeText(input, { lossy: true }));
  if (report.tests.length > MAX_TESTS) return unreadable(`The report has over ${MAX_TESTS} tests.`);
  // Each test repeats its suite's name, so a small report can stand for gigabytes of names.
  const nameLength = report.tests.reduce((total, { name }) => total + name.length, 0);
  return nameLength > MAX_TEST_REPORT_BYTES ? unreadable("The tests' names are too long.") : report;
}
