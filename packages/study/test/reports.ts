import { defaultRuleset, type Report, type Ruleset, scoreRun } from "@tallyproof/composite";
import { generateDataset } from "@tallyproof/dataset-generator";
import { type Responder, simulateRun } from "../src/index.js";

/** A responder's report on a small dataset. */
export function reportOf(responder: Responder, seed: string, ruleset: Ruleset = defaultRuleset) {
  const dataset = generateDataset({ seed, size: "small" });
  return scoreRun(dataset, simulateRun(dataset, responder), { ruleset });
}

const blank = reportOf({ name: "blank", description: "", start: () => ({}) }, "blank");

/** A report with chosen figures, for values that are worked by hand. */
export function reportWith(seed: string, figures: Partial<Report>): Report {
  return { ...blank, seed, datasetHash: `of ${seed}`, ...figures };
}
