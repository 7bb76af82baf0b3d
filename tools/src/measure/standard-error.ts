// Holds the error that reports give against the spread from seed to seed, for docs/scoring.md.
// Usage: node tools/dist/measure/standard-error.js [SEEDS] [GENERATOR_VERSION]
import { join } from "node:path";
import { defaultRuleset, defaultRulesetV2, scoreRun } from "@tallyproof/composite";
import type { Dataset, Transcript } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import { generateDataset, LATEST_GENERATOR_VERSION } from "@tallyproof/dataset-generator";
import { runSubmission } from "@tallyproof/runner";
import { localSandbox, readSubmission } from "@tallyproof/sandbox";
import { honestResponder, seedNoise, simulateRun } from "@tallyproof/study";
import { ROOT } from "../repository.js";

const seeds = checkNumber("SEEDS", Number(process.argv[2] ?? 100), { min: 2, integer: true });
const generatorVersion = Number(process.argv[3] ?? LATEST_GENERATOR_VERSION);
const datasets = Array.from({ length: seeds }, (_, at) =>
  generateDataset({ seed: String(at + 1), generatorVersion }),
);

async function measure(
  name: string,
  play: (dataset: Dataset) => Promise<Transcript> | Transcript,
): Promise<void> {
  const runs: [Dataset, Transcript][] = [];
  for (const dataset of datasets) runs.push([dataset, await play(dataset)]);
  for (const ruleset of [defaultRuleset, defaultRulesetV2]) {
    const { composite, reportedError } = seedNoise(
      runs.map(([dataset, run]) =>
        scoreRun(dataset, run, { ruleset, datasetHash: run.datasetHash }),
      ),
    );
    const figures = `${composite.mean}, spread ${composite.standardDeviation ?? 0}, reported ${reportedError}`;
    console.log(`${name} under ${ruleset.id}: ${figures}`);
  }
}

for (const ability of [0.6, 0.8, 0.95]) {
  await measure(`honest-${ability}`, (dataset) => simulateRun(dataset, honestResponder(ability)));
}
const sandbox = localSandbox();
try {
  const { files } = await readSubmission(join(ROOT, "examples/memory-harness"));
  const built = await sandbox.build(files);
  if (!built.ok) throw new Error(built.fault.message);
  await measure("memory-harness", (dataset) =>
    runSubmission({ sandbox, image: built.image, dataset }),
  );
} finally {
  await sandbox.close();
}
