import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Dataset, hashJson } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { scratchFolder } from "./run-command.js";

/** Writes a file into a new scratch folder, and returns its path. */
export function scratchFile(name: string, content: string | Uint8Array) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** A run folder in which the harness called no tool, and answered only the canary rightly. */
export function storedRun(
  dataset: Dataset = generateDataset({ seed: "42", size: "small" }),
  otherwise = "Let me think.",
) {
  const { seed, size, generatorVersion, toolCases, memoryCases } = dataset;
  const canary = memoryCases.find((memoryCase) => memoryCase.canary);
  if (!canary) throw new Error("The dataset has no canary.");
  const cases = [...toolCases, ...memoryCases].map(({ id }) => ({
    caseId: id,
    response: { text: id === canary.id ? `It is ${canary.key.expected}.` : otherwise },
    observedCalls: [],
    latencyMs: 5,
  }));
  const header = {
    format: "tallyproof/transcript",
    formatVersion: 1,
    seed,
    size,
    generatorVersion,
  };
  const folder = scratchFolder();
  const paths = {
    dataset: join(folder, "dataset.json"),
    transcript: join(folder, "transcript.json"),
  };
  writeFileSync(paths.dataset, JSON.stringify(dataset));
  writeFileSync(
    paths.transcript,
    JSON.stringify({ ...header, datasetHash: hashJson(dataset), cases }),
  );
  return { folder, canary, ...paths };
}

function sample(name: string) {
  const folder = "../../../examples/score-a-transcript/fixtures/ditto";
  return fileURLToPath(new URL(`${folder}/${name}.json`, import.meta.url));
}

/** The invented Ditto run that the docs use. */
export const dittoSample = {
  files: [sample("artifact"), sample("transcript")] as const,
  report: sample("report"),
};
