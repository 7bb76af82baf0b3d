import { explainCases } from "@tallyproof/composite";
import { verifyRun } from "@tallyproof/study";
import type { OurRun } from "./run-files.js";
import { claimsOf, factsOf, figuresOf, type RunView, unproved, verdictOf } from "./run-view.js";

const TRANSCRIPT = "That the transcript came from running the submission.";
const SEED =
  "That the seed was fairly chosen. It is the transcript's own word: compare it with the published one.";
const IMPORTED =
  "That the questions and answer keys are the benchmark's. An imported dataset cannot be made again from a seed: import it yourself, and compare the dataset hash.";

/** Shows what `verifyRun` finds of a run. */
export function viewOurRun({ transcript, dataset, published }: OurRun): RunView {
  const { recomputed, isDatasetProved, ...check } = verifyRun({
    transcript,
    dataset,
    report: published,
  });
  const report = recomputed?.report;
  const claims = published ? claimsOf(figuresOf(published), report && figuresOf(report)) : [];
  const described = report ?? published;
  return {
    verdict: verdictOf(check.reason === "no-report" ? undefined : check),
    claims: isDatasetProved ? claims : claims.map(unproved),
    differences: check.differences,
    trusted: [TRANSCRIPT, transcript.generatorVersion === 0 ? IMPORTED : SEED],
    facts: described ? factsOf(described) : [["Seed", transcript.seed]],
    breakdown: recomputed && {
      ...recomputed.report,
      cases: explainCases(recomputed.dataset, transcript, recomputed.report.cases),
    },
  };
}
