import { type Dataset, hashJson, round6, type Transcript } from "@tallyproof/core";
import { checkShape, compareText, groupBy, type Shape } from "@tallyproof/core/internal";
import { aggregate, type Formula } from "./aggregate.js";
import { gradeCases } from "./grade-cases.js";
import type { GradedCase } from "./graded-case.js";
import { checkSameRun, matchRecords, type RunSources } from "./match-run.js";
import type { CaseResult, FamilyResult, Report } from "./report.js";
import { halvesOf, type Ruleset, rulesetHash } from "./ruleset.js";
import { rulesetFor } from "./ruleset-for.js";
import { DATASET, RULESET, TRANSCRIPT } from "./shapes.js";
import { telemetryOf } from "./telemetry.js";

/** Options of {@link scoreRun}. */
export interface ScoreOptions {
  /** Default: {@link rulesetFor} the dataset. */
  readonly ruleset?: Ruleset;
  /**
   * `hashJson(dataset)`, from a caller that already holds it. It is believed, which saves hashing
   * the dataset again; that takes longer than the scoring.
   */
  readonly datasetHash?: string;
  /** The SHA-256 of each plug-in file behind the ruleset or the dataset, for the report to name. */
  readonly pluginHashes?: readonly string[];
  readonly sources?: RunSources;
}

const OPTIONS: Shape = {
  "ruleset?": RULESET,
  "datasetHash?": "text",
  "pluginHashes?": ["text"],
  "sources?": { dataset: "text", transcript: "text" },
};

type Family = readonly [GradedCase, ...GradedCase[]];

/** Tool families and then memory families, each by name, with their cases by id. */
function inReportOrder(cases: readonly GradedCase[]): Family[] {
  return (["tool", "memory"] as const).flatMap((type) => {
    const half = cases.filter((graded) => graded.type === type);
    return [...groupBy(half, (graded) => graded.case.family)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, family]) => family.sort((a, b) => compareText(a.case.id, b.case.id)));
  });
}

function resultOf(graded: GradedCase): CaseResult {
  const { id: caseId, family } = graded.case;
  return graded.type === "tool"
    ? { caseId, type: "tool", family, ...graded.verdict }
    : { caseId, type: "memory", family, ...graded.verdict };
}

function familyResult(members: Family, formula: Formula): FamilyResult {
  const [first] = members;
  const { value, standardError } = formula.average(members.map(({ score }) => score));
  return {
    type: first.type,
    family: first.case.family,
    cases: members.length,
    mean: round6(value),
    standardError: round6(standardError),
  };
}

/**
 * Scores a run. Anyone with the same dataset, transcript and ruleset gets the same report.
 *
 * @throws {@link InputError} if the transcript is not of this dataset: `SEED_MISMATCH`,
 *   `SIZE_MISMATCH`, `VERSION_MISMATCH`, `DATASET_MISMATCH`, `MISSING_CASE`, `UNKNOWN_CASE` or
 *   `REPEATED_CASE`.
 */
export function scoreRun(
  givenDataset: Dataset,
  givenTranscript: Transcript,
  givenOptions?: ScoreOptions,
): Report {
  const dataset = checkShape("dataset", givenDataset, DATASET);
  const transcript = checkShape("transcript", givenTranscript, TRANSCRIPT);
  const options = checkShape("options", givenOptions ?? {}, OPTIONS);
  const { datasetHash = hashJson(givenDataset), pluginHashes = [] } = options;
  const { sources = { dataset: "the dataset", transcript: "The transcript" } } = options;
  const ruleset = options.ruleset ?? rulesetFor(dataset);
  const weights = halvesOf(ruleset);
  checkSameRun(dataset, datasetHash, transcript, sources);
  const caseIds = [...dataset.toolCases, ...dataset.memoryCases].map(({ id }) => id);
  const recordOf = matchRecords(caseIds, transcript.cases, ({ caseId }) => caseId, sources);

  const families = inReportOrder(gradeCases(dataset, recordOf, ruleset));
  const graded = families.flat();
  return {
    format: "tallyproof/report",
    formatVersion: 1,
    ...aggregate(graded, { ...ruleset, weights }),
    seed: dataset.seed,
    size: dataset.size,
    generatorVersion: dataset.generatorVersion,
    datasetHash,
    ruleset: { id: ruleset.id, hash: rulesetHash(ruleset) },
    pluginHashes: [...new Set(pluginHashes)].sort(),
    weights,
    telemetry: telemetryOf(transcript),
    families: families.map((family) => familyResult(family, ruleset.formula)),
    cases: graded.map(resultOf),
  };
}
