// Checks that a perfect responder scores 1 on every seed, for the figures in docs/shortcuts.md.
// Usage: node tools/dist/measure/perfect-responder.js [SEEDS]
import { checkNumber } from "@tallyproof/core";
import { GENERATOR_VERSIONS } from "@tallyproof/dataset-generator";
import { studyBenchmark } from "@tallyproof/study";
import { seedsNamed } from "../datasets/phrasings.js";

const count = checkNumber("SEEDS", Number(process.argv[2] ?? 1000), { min: 1, integer: true });
const seeds = seedsNamed("perfect", count);

for (const generatorVersion of GENERATOR_VERSIONS) {
  const { perfect } = studyBenchmark({ seeds, generatorVersion, responders: [], cheats: [] });
  for (const misread of perfect.misread) console.error(JSON.stringify(misread));
  const lowestComposite = perfect.composite.min;
  const misreadCases = perfect.misread.length;
  console.log(JSON.stringify({ generatorVersion, seeds: count, lowestComposite, misreadCases }));
  if (lowestComposite < 1) process.exitCode = 1;
}
