import { InputError, isRecord, parseJson, validate } from "@tallyproof/core";
import * as z from "zod";
import {
  cutOff,
  type TestReport,
  type TestResult,
  type TestStatus,
  unreadable,
} from "./test-report.js";

const SOURCE = "The report";

/** Reads the file of `jest --json` or Vitest's JSON reporter. A test is named `suite > title`. */
export function parseJestJson(text: string): TestReport {
  const assertion = z.object({
    ancestorTitles: z.array(z.string()),
    title: z.string(),
    status: z.string(),
  });
  const file = z.object({ assertionResults: z.array(assertion) });
  const schema = z.object({ testResults: z.array(file) });
  return readJson(text, (value) =>
    validate(schema, value, SOURCE)
      .testResults.flatMap(({ assertionResults }) => assertionResults)
      .map(({ ancestorTitles, title, status }) => ({
        name: [...ancestorTitles, title].join(" > "),
        aliases: [title, [...ancestorTitles, title].join(" ")],
        status: statusOf(status),
      })),
  );
}

/**
 * Reads the detail that a Harbor verifier leaves beside its reward: Ridges' `test_results.json`,
 * or the `report.json` of SWE-bench's own harness.
 */
export function parseHarborResults(text: string): TestReport {
  return readJson(text, (value) =>
    isRecord(value) && "output" in value ? ridgesTests(value) : sweBenchTests(value),
  );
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

function readJson(text: string, testsOf: (value: unknown) => TestResult[]): TestReport {
  try {
    return { tests: testsOf(parseJson(text, SOURCE)) };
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
