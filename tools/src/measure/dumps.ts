// What pasting more and more of the haystack earns, for the figures in docs/shortcuts.md.
// Usage: node tools/dist/measure/dumps.js [SEEDS]
import { defaultRulesetV2 } from "@tallyproof/composite";
import { checkNumber } from "@tallyproof/core/internal";
import { dumpHaystack, studyBenchmark } from "@tallyproof/study";
import { seedsNamed } from "../datasets/phrasings.js";

const count = checkNumber("SEEDS", Number(process.argv[2] ?? 5), { min: 1, integer: true });
const cheats = [1, 3, 5, 10, 20, undefined].map(dumpHaystack);

const study = studyBenchmark({
  seeds: seedsNamed("dump", count),
  ruleset: defaultRulesetV2,
  responders: [],
  cheats,
});
for (const { name, mean, max } of study.cheats) console.log(JSON.stringify({ name, mean, max }));
