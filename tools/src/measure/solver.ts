// Scores the model-free solvers on full runs, for the figures in docs/shortcuts.md.
// Usage: node tools/dist/measure/solver.js [SEEDS] [PACK…]
// The solver of version 3 knows the public pack and the tests' second one, and no PACK.
import { readFileSync } from "node:fs";
import { checkNumber } from "@tallyproof/core/internal";
import { type GenerateOptions, packFormat, publicPack } from "@tallyproof/dataset-generator";
import { type Responder, studyBenchmark } from "@tallyproof/study";
import { seedsNamed } from "../datasets/phrasings.js";
import secondPack from "../solver/fixtures/second-pack.json" with { type: "json" };
import { packSolver } from "../solver/packs/solver.js";
import { grammarSolver } from "../solver/solver.js";

const [count = "20", ...files] = process.argv.slice(2);
const seeds = seedsNamed("unseen", checkNumber("SEEDS", Number(count), { min: 1, integer: true }));

function measure(on: string, solver: Responder, options: Omit<GenerateOptions, "seed">): void {
  const { noise } = studyBenchmark({ ...options, seeds, responders: [solver], cheats: [] });
  console.log(JSON.stringify({ on, ...noise[0] }));
}

const known = [publicPack(), packFormat.validate(secondPack)];
const unseen = files.map((file) => packFormat.parse(readFileSync(file), file));
const [oldSolver, solver] = [grammarSolver(), packSolver(known)];
for (const generatorVersion of [1, 2])
  measure(`version ${generatorVersion}`, oldSolver, { generatorVersion });
for (const pack of [...known, ...unseen]) measure(pack.name, solver, { pack });
