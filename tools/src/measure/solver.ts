// Scores the model-free solver on full runs, for the figures in docs/shortcuts.md.
// Usage: node tools/dist/measure/solver.js [SEEDS]
import { scoreRun } from "@tallyproof/composite";
import { checkNumber, hashJson } from "@tallyproof/core";
import { generateDataset, GENERATOR_VERSIONS } from "@tallyproof/dataset-generator";
import { seedNoise, simulateRun } from "@tallyproof/study";
import { seedsNamed } from "../datasets/phrasings.js";
import { grammarSolver } from "../solver/solver.js";

const seeds = checkNumber("SEEDS", Number(process.argv[2] ?? 100), { min: 1, integer: true });
const solver = grammarSolver();

for (const generatorVersion of GENERATOR_VERSIONS) {
  let missedCases = 0;
  const runs = seedsNamed("unseen", seeds).map((seed) => {
    const dataset = generateDataset({ seed, generatorVersion });
    const datasetHash = hashJson(dataset);
    const transcript = simulateRun(dataset, solver, { datasetHash });
    const { cases, ...summary } = scoreRun(dataset, transcript, { datasetHash });
    missedCases += cases.filter(({ score }) => score < 1).length;
    return summary;
  });
  const { composite } = seedNoise(runs);
  console.log(JSON.stringify({ generatorVersion, seeds, missedCases, composite }));
}
