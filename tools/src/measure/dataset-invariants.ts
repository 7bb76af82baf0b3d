import { RUN_SIZES } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { problemsOf } from "../datasets/invariants.js";

const seeds = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(seeds) || seeds < 1) {
  console.error("Usage: dataset-invariants.js [SEEDS], where SEEDS is a whole number from 1.");
  process.exit(2);
}

for (const generatorVersion of [1, 2]) {
  for (const size of RUN_SIZES) {
    let cases = 0;
    let problems = 0;
    for (let seed = 0; seed < seeds; seed++) {
      const dataset = generateDataset({ seed: String(seed), size, generatorVersion });
      cases += dataset.toolCases.length + dataset.memoryCases.length;
      for (const problem of problemsOf(dataset)) {
        console.error(`version ${generatorVersion}, ${size}, seed ${seed}: ${problem}`);
        problems++;
      }
    }
    console.log(JSON.stringify({ generatorVersion, size, seeds, cases, problems }));
    if (problems > 0) process.exitCode = 1;
  }
}
