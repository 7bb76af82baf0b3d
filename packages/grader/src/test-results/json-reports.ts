import { InputError, parseJson, validate } from "@tallyproof/core";
import { checkKind, isRecord } from "@tallyproof/core/internal";
import * as z from "zod";
import {
  countOf,
  cutOff,
  failedAsWhole,
  heldToTotals,
  type TestReport,
  type TestResult,
  type TestStatus,
  unreadable,
} from "./test-report.js";

const SOURCE = "The report";

/**
 * Reads the file of `jest --json` or Vitest's JSON reporter. A test is named `suite > title`. A
 * file that fails as a whole fails its tests, and is listed as a failed test itself.
 */
export function parseJestJson(text: string): TestReport {
  return readJson(text, (value) => {
    const run = validate(jestSchema(), value, SOURCE);
    const tests = run.testResults.flatMap(jestTests);
    if (run.wasInterrupted) return cutOff(tests, "The run was interrupted.");
    const failed = Math.max(run.numFailedTests, run.success ? 0 : 1);
    return heldToTotals(tests, { passed: run.numPassedTests, failed });
  });
}

function jestSchema() {
  const assertion = z.object({
    ancestorTitles: z.array(z.string()),
    title: z.string(),
    status: z.string(),
  });
  const file = z.object({
    name: z.string().catch("a file"),
    status: z.string().catch(""),
    message: z.string().catch(""),
    assertionResults: z.array(assertion),
  });
  return z.object({
    success: z.boolean().catch(true),
    wasInterrupted: z.boolean().catch(false),
    numPassedTests: z.number().optional(),
    numFailedTests: z.number().catch(0),
    testResults: z.array(file),
  });
}

function jestTests(file: z.infer<ReturnType<typeof jestSchema>>["testResults"][0]): TestResult[] {
  const tests = file.assertionResults.map(({ ancestorTitles, title, status }) => ({
    name: [...ancestorTitles, title].join(" > "),
    aliases: [title, [...ancestorTitles, title].join(" ")],
    status: statusOf(status),
  }));
  // Jest's message has a "●" for each failure. Vitest's has only the file's own.
  const hasOwnError = /^[^●]+$|Test suite failed to run/.test(file.message);
  const isBroken = file.status === "failed" && (countOf(tests, "failed") === 0 || hasOwnError);
  return isBroken ? [...failedAsWhole(tests), { name: file.name, status: "failed" }] : tests;
}

/**
 * Reads the detail that a Harbor verifier leaves beside its reward: Ridges' `test_results.json`,
 * or the `report.json` of SWE-bench's own harness.
 */
export function parseHarborResults(text: string): TestReport {
  return readJson(text, (value) => ({
    tests: isRecord(value) && "output" in value ? ridgesTests(value) : sweBenchTests(value),
  }));
}

function ridgesTests(value: unknown): TestResult[] {
  const schema = z.object({ output: z.array(z.object({ name: z.string(), status: z.string() })) });
  const { output } = validate(schema, value, SOURCE);
  return output.map(({ name, status }) => ({ name, status: statusOf(status) }));
}

function sweBenchTests(value: unknown): TestResult[] {
  const group = z.object({ success: z.array(z.string()), failure: z.array(z.string()) });
  const schema = z.record(z.string(), z.object({ tests_status: z.record(z.string(), group) }));
  return Object.values(validate(schema, value, SOURCE))
    .flatMap((instance) => Object.values(instance.tests_status))
    .flatMap(({ success, failure }) => [
      ...success.map((name): TestResult => ({ name, status: "passed" })),
      ...failure.map((name): TestResult => ({ name, status: "failed" })),
    ]);
}

function statusOf(word: string): TestStatus {
  if (/^pass(ed)?$/i.test(word)) return "passed";
  return /^(skip|skipped|pending|todo|disabled)$/i.test(word) ? "skipped" : "failed";
}

function readJson(text: string, reportOf: (value: unknown) => TestReport): TestReport {
  try {
    return reportOf(parseJson(text, SOURCE));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.code === "CUT_OFF"
      ? cutOff([], "The JSON ends with brackets still open.")
      : unreadable(error.message);
  }
}

/**
 * Reads Harbor's `reward.txt` (a number) or `reward.json` (the key `reward`, or its only key).
 * Anything else is `undefined`.
 *
 * @example
 * parseReward('{"accuracy": 0.5}'); // 0.5
 */
export function parseReward(text: string): number | undefined {
  checkKind("text", text, "text");
  let reward: unknown = /^[+-]?[\d.]+(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : undefined;
  try {
    reward ??= parseJson(text);
  } catch {
    return undefined;
  }
  if (isRecord(reward)) {
    const values = Object.values(reward);
    reward = values.length === 1 ? values[0] : reward.reward;
  }
  return typeof reward === "number" && Number.isFinite(reward) ? reward : undefined;
}
