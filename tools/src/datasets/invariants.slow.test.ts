import { type Dataset, type MemoryCase, RUN_SIZES } from "@tallyproof/core";
import { generateDataset } from "@tallyproof/dataset-generator";
import { describe, expect, test } from "vitest";
import { problemsOf } from "./invariants.js";

describe.each([1, 2])("version %i", (generatorVersion) => {
  test.each(RUN_SIZES)("%s runs are answerable, and no key collides with a decoy", (size) => {
    for (const seed of ["a", "b", "c", "d", "e"]) {
      expect(problemsOf(generateDataset({ seed, size, generatorVersion }))).toEqual([]);
    }
  });
});

describe("the check finds", () => {
  const dataset = generateDataset({ seed: "faults", size: "small" });

  function spoilt(family: string, change: (original: MemoryCase) => Partial<MemoryCase>): Dataset {
    const memoryCases = dataset.memoryCases.map((each) =>
      each.family === family ? { ...each, ...change(each) } : each,
    );
    return { ...dataset, memoryCases };
  }

  test("a question that comes before its evidence", () => {
    const problems = problemsOf(spoilt("memory-write-read", () => ({ wave: 1 })));
    expect(problems.join()).toContain("evidence is not seeded in time");
  });

  test("a key that the evidence does not bear out", () => {
    const key = { kind: "money", expected: "$1" };
    expect(problemsOf(spoilt("computed-answer", () => ({ key }))).join()).toContain("not follow");
  });

  test("a decoy that is the key", () => {
    const collision = spoilt("preference", ({ key }) => ({
      key: { ...key, decoys: [key.expected] },
    }));
    expect(problemsOf(collision).join()).toMatch(/unpunished|does not score 1/);
  });
});
