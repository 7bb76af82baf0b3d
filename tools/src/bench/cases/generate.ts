import { sha256 } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import type { Benchmark } from "../benchmark.js";

const serialised = (seed: number): string =>
  JSON.stringify(generateDataset({ seed: String(seed), size: "full", generatorVersion: 3 }));

const generateFull: Benchmark = {
  name: "generate-full",
  prepare() {
    // Through bytes, so that the baseline gets a flat string, as a reader of the file would.
    const output = Buffer.from(serialised(0)).toString();
    let seed = 0;
    return {
      run: () => sha256(serialised(++seed)),
      baseline: (): unknown => [JSON.parse(output), sha256(output)],
    };
  },
};

export default [generateFull];
