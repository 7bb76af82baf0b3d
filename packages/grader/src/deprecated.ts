// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import type * as current from "./index.js";
import * as moved from "./test-results/index.js";

/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type ExpectedTests = moved.ExpectedTests;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type ExpectedTestsFile = moved.ExpectedTestsFile;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const MAX_TEST_REPORT_BYTES = moved.MAX_TEST_REPORT_BYTES;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type ReportDefect = moved.ReportDefect;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const TEST_REPORT_FORMATS = moved.TEST_REPORT_FORMATS;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type TestCheck = moved.TestCheck;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type TestReport = moved.TestReport;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type TestReportFormat = moved.TestReportFormat;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type TestResult = moved.TestResult;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type TestStatus = moved.TestStatus;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export type TestVerdict = moved.TestVerdict;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const expectedTestsFormat = moved.expectedTestsFormat;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const gradeReward = moved.gradeReward;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const gradeTests = moved.gradeTests;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const parseReward = moved.parseReward;
/** @deprecated Import it from `@tallyproof/grader/test-results`. */
export const parseTestReport = moved.parseTestReport;

/** @deprecated It is now `ResponseField`. */
export type Field = current.ResponseField;
/** @deprecated It is now `RuleFinding`. */
export type Finding = current.RuleFinding;
