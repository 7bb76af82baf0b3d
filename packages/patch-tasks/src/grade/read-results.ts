import { decodeText, InputError, type SourceFile } from "@tallyproof/core";
import {
  MAX_TEST_REPORT_BYTES,
  parseReward,
  parseTestReport,
  type TestReport,
  type TestReportFormat,
} from "@tallyproof/grader/test-results";
import type { Workspace } from "@tallyproof/sandbox";

/** Where Harbor's verifier writes. */
export const LOGS_FOLDER = "/logs/verifier";

/** What a test run left behind. */
export interface TestResults {
  readonly report: TestReport;
  readonly reward?: number;
}

/** Reads the results in the task's format: from the files of the logs folder, or from the log. */
export async function readResults(
  workspace: Workspace,
  format: TestReportFormat | undefined,
  log: Uint8Array,
  verifier: readonly SourceFile[],
): Promise<TestResults> {
  if (format !== undefined && !["junit", "jest", "harbor"].includes(format)) {
    return { report: parseTestReport(format, log) };
  }
  const files: SourceFile[] = [];
  try {
    const maxBytes = MAX_TEST_REPORT_BYTES;
    for await (const file of workspace.copyOut(LOGS_FOLDER, { maxBytes })) files.push(file);
  } catch (error) {
    // Whatever is wrong with these files, the code under test may have done it.
    if (!(error instanceof InputError)) throw error;
    const defect = { reason: "report-unreadable", detail: error.message } as const;
    return { report: { tests: [], defect } };
  }
  const [text, json] = [named(files, "reward.txt"), named(files, "reward.json")];
  // Harbor prefers the JSON. If the verifier never names that file, the patch has planted it.
  const writesJson = verifier.some(({ bytes }) => Buffer.from(bytes).includes("reward.json"));
  const reward = writesJson ? (json ?? text) : (text ?? json);
  return {
    report: reportIn(files, format),
    reward: reward && parseReward(decodeText(reward, { lossy: true })),
  };
}

/** The report of a run that wrote none. */
export function noReport(wanted: string): TestReport {
  const detail = `The tests wrote no ${wanted} in ${LOGS_FOLDER}.`;
  return { tests: [], defect: { reason: "no-report", detail } };
}

function reportIn(files: readonly SourceFile[], format?: TestReportFormat): TestReport {
  const json = named(files, "test_results.json") ?? named(files, "report.json");
  if (json && format !== "junit") return parseTestReport(format ?? "harbor", json);
  if (format !== undefined && format !== "junit") return noReport("report.json");

  // Gradle and Maven write one file for each class.
  const reports = files
    .filter(({ path }) => path.endsWith(".xml"))
    .map(({ bytes }) => parseTestReport("junit", bytes));
  if (reports.length === 0) return noReport("report");
  const defect = reports.find((report) => report.defect)?.defect;
  return { tests: reports.flatMap(({ tests }) => tests), defect };
}

function named(files: readonly SourceFile[], name: string): Uint8Array | undefined {
  return files.find(({ path }) => path === name)?.bytes;
}
