// Scores examples/llm-harness on a real model. The runs stay in node_modules/.cache/test-model.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT } from "../repository.js";
import { CACHE, type Ollama, startOllama } from "./ollama.js";

const {
  MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct",
  LONGMEMEVAL = join(ROOT, "../shared/data/memory-formats/longmemeval-oracle-rebuilt.json"),
} = process.env;
const HOURS = 4 * 3_600_000;

let ollama: Ollama;
beforeAll(async () => void (ollama = await startOllama()), HOURS);
afterAll(() => ollama.stop());

function tallyproof(...args: string[]) {
  const command = [join(ROOT, "packages/cli/bin/tallyproof.js"), ...args, "--json"];
  return new Promise<{ code: unknown; output: Record<string, never> }>((resolve) => {
    execFile(process.execPath, command, { maxBuffer: Infinity }, (error, stdout) =>
      resolve({ code: error?.code ?? 0, output: JSON.parse(stdout) }),
    ).stderr?.pipe(process.stderr);
  });
}

function runHarness(model: string, out: string, ...flags: string[]) {
  const harness = ["--submission", join(ROOT, "examples/llm-harness"), "--sandbox", "local"];
  const patience = ["--concurrency", "1", "--case-timeout", "1800", "--upstream-timeout", "1800"];
  const upstream = ["--upstream", ollama.url, "--model", model];
  return tallyproof("run", ...harness, ...patience, ...upstream, "--out", out, ...flags);
}

async function expectScore(name: string, ...dataset: string[]) {
  const out = join(CACHE, name);
  // A small promise, since a processor takes minutes to read the probe of a large one.
  const limits = ["--context-tokens", "2048", "--max-output-tokens", "100", "--thinking", "off"];
  const fixed = ["--force-fields", '{"temperature":0}'];
  const model = await ollama.add(MODEL, 8192);
  const { code, output } = await runHarness(model, out, ...dataset, ...limits, ...fixed);
  const { toolMean, memoryMean, composite, standardError, telemetry } = output;
  console.log(name, MODEL, { toolMean, memoryMean, composite, standardError }, out);

  expect([code, telemetry?.failedCases]).toEqual([0, 0]);
  expect(telemetry.modelUsage.requests).toBeGreaterThanOrEqual(output.cases.length);
  expect(
    JSON.parse(readFileSync(join(out, "transcript.json"), "utf8")).modelRefusals,
  ).toBeUndefined();
  const checked = await tallyproof("score", out, "--against", join(out, "report.json"));
  expect(checked.output.against).toMatchObject({ status: "holds" });
  return output;
}

test.skipIf(!existsSync(LONGMEMEVAL))("LongMemEval", { timeout: HOURS }, async () => {
  const folder = join(CACHE, "longmemeval");
  await tallyproof("dataset", "import", "longmemeval", LONGMEMEVAL, "--out", folder);
  const { memoryMean } = await expectScore(
    "longmemeval-run",
    "--dataset",
    join(folder, "dataset.json"),
  );
  expect(memoryMean).toBeGreaterThan(0);
});

test("a generated run", { timeout: HOURS }, async () => {
  // So small a model may well get nothing right here.
  await expectScore("generated-run", "--seed", "42", "--size", "small", "--bench-version", "3");
});

test("a server that cuts prompts gives no score", { timeout: HOURS }, async () => {
  const model = await ollama.add("HuggingFaceTB/SmolLM2-135M-Instruct", 2048);
  const flags = ["--seed", "42", "--max-output-tokens", "100"];
  const { code, output } = await runHarness(model, join(CACHE, "cut-run"), ...flags);
  expect(code).toBe(3);
  expect(output.error.message).toMatch(/cuts a prompt of \d+ tokens to 2048/);
});
