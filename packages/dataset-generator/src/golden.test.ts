import { hashJson, RUN_SIZES } from "@tallyproof/core";
import { expect, test } from "vitest";
import { generateDataset, GENERATOR_VERSIONS } from "./index.js";

// Scores are recomputed from seeds, so a released version never changes. If this fails, undo the
// change and make it in a new version. Twelve seeds between them draw nearly every wording.
const SEEDS = Array.from({ length: 12 }, (_, index) => String(index));
const GOLDEN: Readonly<Record<string, string>> = {
  "1 small": "d3aceb7eda2400ddead11bd0f2aa66da440a9e4378692bfd2acbbdaf417dac9e",
  "1 medium": "28223851bcbb7ea920bc243abda16dbaca1b54279ae3663190dfd1f5bf77fd29",
  "1 full": "e837f08c0baba0bcef8a73f70f85b7578b70da596b08a770ba8ca08bacd210fe",
  "2 small": "ff4fde0b7f91ace6e06e61f90f8a3c6ccb8174c1ca1f6d66163e188168e24f6c",
  "2 medium": "3edfe36a13661fef2325f63c83e6da9dcb1e4f1868d85c4a180f3be2526b055a",
  "2 full": "cbe050ac828be450311d8c9ec0a950c701672379831718979656c67cd393efd8",
};

const runs = GENERATOR_VERSIONS.flatMap((version) => RUN_SIZES.map((size) => ({ version, size })));

test.each(runs)("version $version gives the same $size runs as ever", ({ version, size }) => {
  const datasets = SEEDS.map((seed) => generateDataset({ seed, size, generatorVersion: version }));
  expect(hashJson(datasets.map(hashJson))).toBe(GOLDEN[`${version} ${size}`]);
});
