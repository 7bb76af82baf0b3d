import {
  builtInRulesets,
  compareReports,
  defaultRuleset,
  explainCases,
  rulesetHash,
  scoreRun,
} from "@tallyproof/composite";
import { type Dataset, hashJson, type Transcript } from "@tallyproof/core";
import { generateDataset, GENERATOR_VERSIONS } from "@tallyproof/dataset-generator";
import type { OurRun } from "./run-files.js";
import {
  claimsOf,
  factsOf,
  figuresOf,
  type RunView,
  unproved,
  type Verdict,
  verdictOn,
} from "./run-view.js";

const TRUSTED = [
  "That the transcript came from running the submission.",
  "That the seed was fairly chosen. It is the transcript's own word: compare it with the published one.",
];

/** The dataset that the transcript names, if its seed gives that one. */
function regenerated({
  seed,
  size,
  generatorVersion,
  datasetHash,
}: Transcript): Dataset | undefined {
  if (!GENERATOR_VERSIONS.includes(generatorVersion)) return undefined;
  const dataset = generateDataset({ seed, size, generatorVersion });
  return hashJson(dataset) === datasetHash ? dataset : undefined;
}

/** An answer key that the seed does not give could have been written to fit the answers. */
function doubtOnDataset({ transcript, published }: OurRun): Verdict {
  const isKnown = GENERATOR_VERSIONS.includes(transcript.generatorVersion);
  if (isKnown && published?.pluginHashes.length === 0) {
    const message =
      "The dataset is not the one that its seed gives, and the report names no plug-in.";
    return { status: "differs", message };
  }
  const message =
    "This page cannot make the dataset from its seed: it was edited, or needs a plug-in or a newer release.";
  return { status: "unchecked", message };
}

function notRecomputed({ transcript, published }: OurRun, verdict: Verdict): RunView {
  return {
    verdict,
    claims: published ? claimsOf(figuresOf(published)) : [],
    differences: [],
    trusted: TRUSTED,
    facts: published ? factsOf(published) : [["Seed", transcript.seed]],
  };
}

/** Scores a run under the rules that its report names, and compares the two. */
export function viewOurRun(run: OurRun): RunView {
  const { transcript, published } = run;
  const ruleset = published
    ? builtInRulesets.find((each) => rulesetHash(each) === published.ruleset.hash)
    : defaultRuleset;
  if (!ruleset) {
    const message = `The ruleset ${published?.ruleset.id ?? ""} is not in this page, which never loads code. Use tallyproof score --plugin.`;
    return notRecomputed(run, { status: "unchecked", message });
  }
  const fromSeed = regenerated(transcript);
  const dataset = fromSeed ?? run.dataset;
  if (!dataset) return notRecomputed(run, doubtOnDataset(run));

  const options = { ruleset, datasetHash: transcript.datasetHash };
  const report = scoreRun(dataset, transcript, {
    ...options,
    pluginHashes: published?.pluginHashes,
  });
  const differences = published && compareReports(report, published);
  const verdict = verdictOn(differences);
  const claims = published ? claimsOf(figuresOf(published), figuresOf(report)) : [];
  return {
    verdict: fromSeed || verdict.status === "differs" ? verdict : doubtOnDataset(run),
    claims: fromSeed ? claims : claims.map(unproved),
    differences: differences ?? [],
    trusted: TRUSTED,
    facts: factsOf(report),
    breakdown: { ...report, cases: explainCases(dataset, transcript, report.cases) },
  };
}
