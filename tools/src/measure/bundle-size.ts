// The bundle sizes of docs/installing.md.
import { userBundle } from "../packages/user-bundle.js";

const IMPORTS = [
  '{ gradeMemoryCase } from "@tallyproof/grader"',
  '* from "@tallyproof/grader"',
  '{ scoreRun } from "@tallyproof/composite"',
  '{ generateDataset } from "@tallyproof/dataset-generator"',
];

const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000)} kB`;

for (const imported of IMPORTS) {
  const { bytes, gzipBytes, packages } = await userBundle(`export ${imported};`);
  const size = `${kilobytes(bytes)} minified, ${kilobytes(gzipBytes)} gzipped`;
  console.log(`${imported}\n  ${size}: ${packages.join(", ")}`);
}
