// Scores examples/memory-harness on full runs, for the figures in docs/harnesses.md.
// Usage: node tools/dist/measure/example-harness.js [SEEDS]
import { fileURLToPath } from "node:url";
import { type Report, scoreRun } from "@tallyproof/composite";
import { mean } from "@tallyproof/core";
import { checkNumber, sampleVariance } from "@tallyproof/core/internal";
import { generateDataset, GENERATOR_VERSIONS } from "@tallyproof/dataset-generator";
import { runSubmission } from "@tallyproof/runner";
import { localSandbox, readSubmission } from "@tallyproof/sandbox";

const FIGURES = ["toolMean", "memoryMean", "meanBeforeGates", "composite"] as const;

const seeds = checkNumber("SEEDS", Number(process.argv[2] ?? 30), { min: 2, integer: true });
const folder = fileURLToPath(new URL("../../../examples/memory-harness", import.meta.url));
const sandbox = localSandbox();

function summary(values: readonly number[]): string {
  return `${mean(values).toFixed(3)} ± ${Math.sqrt(sampleVariance(values)).toFixed(3)}`;
}

try {
  const built = await sandbox.build((await readSubmission(folder)).files);
  if (!built.ok) throw new Error(built.fault.message);
  console.log(`Mean ± standard deviation over the seeds 1 to ${seeds}`);
  for (const generatorVersion of GENERATOR_VERSIONS) {
    const reports: Report[] = [];
    for (let seed = 1; seed <= seeds; seed++) {
      const dataset = generateDataset({ seed: String(seed), size: "full", generatorVersion });
      reports.push(
        scoreRun(dataset, await runSubmission({ sandbox, image: built.image, dataset })),
      );
    }
    const figures = FIGURES.map((name) => `${name} ${summary(reports.map((run) => run[name]))}`);
    console.log(`version ${generatorVersion}: ${figures.join(", ")}`);
  }
} finally {
  await sandbox.close();
}
