import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scoreRun } from "@tallyproof/composite";
import { generateDataset } from "@tallyproof/dataset-generator";
import { type Responder, simulateRun } from "@tallyproof/study";
import { scratchFolder } from "./run-command.js";

/** A folder with one small run for each seed, laid out as `tallyproof run` writes them. */
export function simulatedRuns(responder: Responder, seeds: readonly string[]) {
  const folder = scratchFolder();
  for (const seed of seeds) {
    const dataset = generateDataset({ seed, size: "small" });
    const transcript = simulateRun(dataset, responder);
    const files = { dataset, transcript, report: scoreRun(dataset, transcript) };
    mkdirSync(join(folder, seed));
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(folder, seed, `${name}.json`), JSON.stringify(content));
    }
  }
  return folder;
}
