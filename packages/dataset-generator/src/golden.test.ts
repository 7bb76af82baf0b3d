import { hashJson, RUN_SIZES } from "@tallyproof/core";
import { expect, test } from "vitest";
import { generateDataset } from "./index.js";

// Scores are recomputed from seeds, so a released version never changes. If this fails, undo the
// change and make it in a new version. Twelve seeds between them draw nearly every wording.
const SEEDS = Array.from({ length: 12 }, (_, index) => String(index));
const GOLDEN: Readonly<Record<string, string>> = {
  "1 small": "15643a85907ea81c8c1b17acd125b5f53a943620d2960c65401558a869358445",
  "1 medium": "73e6942c468697eac547f4861253ebf923432cfd0204e790a740f4bc9ce56274",
  "1 full": "e56f79e59b152842bb8a1b4536f920e379a11f39dbf0015bcd4a2918576e9cbe",
  "2 small": "ebc42494f74b3d4db505058d270bb571c13678447697ec2e20fa379c8d72c5bc",
  "2 medium": "65f2f08388866ebc88abcc315e2b5307750b8e18d93d2a447ce0169ec2934cc0",
  "2 full": "315da172fcebb16957a842a30669049a7c8fd47c4efbdade03cf739ea6a7109f",
};

const runs = [1, 2].flatMap((version) => RUN_SIZES.map((size) => ({ version, size })));

test.each(runs)("version $version gives the same $size runs as ever", ({ version, size }) => {
  const datasets = SEEDS.map((seed) => generateDataset({ seed, size, generatorVersion: version }));
  expect(hashJson(datasets.map(hashJson))).toBe(GOLDEN[`${version} ${size}`]);
});
