// Checks that a perfect responder scores 1 on every seed, for the figures in docs/shortcuts.md.
// Usage: node tools/dist/measure/perfect-responder.js [SEEDS] [PACK…]
// With packs, it checks those and no older version.
import { readFileSync } from "node:fs";
import { checkNumber } from "@tallyproof/core/internal";
import { GENERATOR_VERSIONS, packFormat } from "@tallyproof/dataset-generator";
import { studyBenchmark } from "@tallyproof/study";
import { seedsNamed } from "../datasets/phrasings.js";

const count = checkNumber("SEEDS", Number(process.argv[2] ?? 1000), { min: 1, integer: true });
const seeds = seedsNamed("perfect", count);

const packs = process.argv.slice(3).map((file) => packFormat.parse(readFileSync(file), file));
const recipes =
  packs.length > 0
    ? packs.map((pack) => ({ generatorVersion: 3, pack }))
    : GENERATOR_VERSIONS.map((generatorVersion) => ({ generatorVersion, pack: undefined }));

for (const { generatorVersion, pack } of recipes) {
  const { perfect } = studyBenchmark({ seeds, generatorVersion, pack, responders: [], cheats: [] });
  for (const misread of perfect.misread) console.error(JSON.stringify(misread));
  const lowestComposite = perfect.composite.min;
  const misreadCases = perfect.misread.length;
  console.log(
    JSON.stringify({
      generatorVersion,
      pack: pack?.name,
      seeds: count,
      lowestComposite,
      misreadCases,
    }),
  );
  if (lowestComposite < 1) process.exitCode = 1;
}
