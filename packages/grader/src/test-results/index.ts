export {
  type ExpectedTests,
  type ExpectedTestsFile,
  expectedTestsFormat,
} from "./expected-tests.js";
export {
  MAX_TEST_REPORT_BYTES,
  parseTestReport,
  TEST_REPORT_FORMATS,
  type TestReportFormat,
} from "./formats.js";
export { gradeReward, gradeTests, type TestCheck, type TestVerdict } from "./grade-tests.js";
export { parseReward } from "./json-reports.js";
export type { ReportDefect, TestReport, TestResult, TestStatus } from "./test-report.js";
