import { scoreRun } from "@tallyproof/composite";
import { generateDataset } from "@tallyproof/dataset-generator";
import { simulateRun } from "@tallyproof/study";
import { expect, test } from "vitest";
import { grammarSolver } from "./solver.js";

const solver = grammarSolver();

test.each([1, 2])("solves an unseen seed of version %i", (generatorVersion) => {
  const dataset = generateDataset({ seed: "unseen", generatorVersion });
  expect(scoreRun(dataset, simulateRun(dataset, solver)).composite).toBe(1);
});

test("answers alike with the seed, the families and every key blanked out", () => {
  const dataset = generateDataset({ seed: "blind", size: "small" });
  const blanked = {
    ...dataset,
    seed: "hidden",
    toolCases: dataset.toolCases.map(({ id, userId, prompt, fixtures }) => ({
      ...{ id, userId, prompt, family: "", expectedCalls: [] },
      ...(fixtures ? { fixtures } : {}),
    })),
    memoryCases: dataset.memoryCases.map(({ id, userId, question, wave }) => ({
      ...{ id, userId, question, wave, family: "", evidence: [] },
      key: { kind: "", expected: "" },
    })),
  };
  expect(simulateRun(blanked, solver).cases).toEqual(simulateRun(dataset, solver).cases);
});
