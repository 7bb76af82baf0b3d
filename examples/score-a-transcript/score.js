import { readFileSync } from "node:fs";
import { scoreRun } from "@tallyproof/composite";
import { transcriptFormat } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";

const [seed, path] = process.argv.slice(2);
if (!seed || !path) throw new Error("Usage: node score.js SEED TRANSCRIPT");

// The seed is yours, not the file's: scoreRun refuses a transcript of any other dataset.
const transcript = transcriptFormat.parse(readFileSync(path), path);
const { size, generatorVersion } = transcript;
const report = scoreRun(generateDataset({ seed, size, generatorVersion }), transcript);

const failures = report.cases.filter(({ score }) => score < 1);
for (const { family, reason } of failures) console.log(`lost credit in ${family}: ${reason}`);
for (const { name, factor } of report.gates) console.log(`${name} gate × ${factor}`);
console.log(`composite ${report.composite} ± ${report.standardError} by ${report.ruleset.id}`);
