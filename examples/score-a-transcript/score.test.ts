import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hashJson } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { expect, onTestFinished, test, vi } from "vitest";

test("prints the reasons, the gates and the composite of a transcript", async () => {
  const dataset = generateDataset({ seed: "42", size: "small" });
  const { seed, size, generatorVersion, toolCases, memoryCases } = dataset;
  const failure = { code: "timeout", message: "Too slow." };
  const transcript = {
    ...{ format: "tallyproof/transcript", formatVersion: 1, seed, size, generatorVersion },
    datasetHash: hashJson(dataset),
    cases: [...toolCases, ...memoryCases].map(({ id, ...asked }) => ({
      ...{ caseId: id, observedCalls: [], latencyMs: 1 },
      ...("canary" in asked ? { response: { text: asked.key.expected } } : { failure }),
    })),
  };
  const folder = mkdtempSync(join(tmpdir(), "tallyproof-example-"));
  const path = join(folder, "transcript.json");
  writeFileSync(path, JSON.stringify(transcript));
  const log = vi.spyOn(console, "log").mockImplementation(() => undefined);
  vi.spyOn(process, "argv", "get").mockReturnValue(["node", "score.js", seed, path]);
  onTestFinished(() => {
    vi.restoreAllMocks();
    rmSync(folder, { recursive: true });
  });

  await import("./score.js");

  const printed = log.mock.calls.join("\n");
  expect(printed).toContain(": undelivered");
  expect(printed).toContain("canary gate × 1\n");
  // One right answer, and no gate takes anything.
  expect(printed).toContain(`composite ${Number((0.5 / memoryCases.length).toFixed(6))} ± `);
});
