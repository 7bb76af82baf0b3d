import {
  compareText,
  type Dataset,
  groupBy,
  hashJson,
  round6,
  type Transcript,
} from "@tallyproof/core";
import { aggregate, type Formula } from "./aggregate.js";
import { defaultRuleset } from "./built-in-rulesets.js";
import { gradeCases } from "./grade-cases.js";
import type { GradedCase } from "./graded-case.js";
import { checkSameRun, matchRecords, type RunSources } from "./match-run.js";
import type { CaseResult, FamilyResult, Report } from "./report.js";
import { checkWeights, type Ruleset, rulesetHash } from "./ruleset.js";
import { telemetryOf } from "./telemetry.js";

/** Options of {@link scoreRun}. */
export interface ScoreOptions {
  /** Default {@link defaultRuleset}. */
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

function inReportOrder(a: GradedCase, b: GradedCase): number {
  if (a.type !== b.type) return a.type === "tool" ? -1 : 1;
  return compareText(a.case.family, b.case.family) || compareText(a.case.id, b.case.id);
}

function resultOf(graded: GradedCase): CaseResult {
  const { id: caseId, family } = graded.case;
  return graded.type === "tool"
    ? { caseId, type: "tool", family, ...graded.verdict }
    : { caseId, type: "memory", family, ...graded.verdict };
}

function familiesOf(cases: readonly CaseResult[], formula: Formula): FamilyResult[] {
  const halves = [...groupBy(cases, ({ type }) => type).values()];
  const groups = halves.flatMap((half) => [...groupBy(half, ({ family }) => family).values()]);
  return groups.map((members) => {
    const [{ type, family }] = members;
    const { value, standardError } = formula.average(members.map(({ score }) => score));
    const mean = round6(value);
    return { type, family, cases: members.length, mean, standardError: round6(standardError) };
  });
}

/**
 * Scores a run. Anyone with the same dataset, transcript and ruleset gets the same report.
 *
 * @throws {@link InputError} if the transcript is not of this dataset: `SEED_MISMATCH`,
 *   `SIZE_MISMATCH`, `VERSION_MISMATCH`, `DATASET_MISMATCH`, `MISSING_CASE`, `UNKNOWN_CASE` or
 *   `REPEATED_CASE`.
 */
export function scoreRun(
  dataset: Dataset,
  transcript: Transcript,
  options: ScoreOptions = {},
): Report {
  const { datasetHash = hashJson(dataset), pluginHashes = [] } = options;
  const { sources = { dataset: "the dataset", transcript: "The transcript" } } = options;
  const ruleset = checkWeights(options.ruleset ?? defaultRuleset);
  checkSameRun(dataset, datasetHash, transcript, sources);
  const caseIds = [...dataset.toolCases, ...dataset.memoryCases].map(({ id }) => id);
  const recordOf = matchRecords(caseIds, transcript.cases, ({ caseId }) => caseId, sources);

  const graded = gradeCases(dataset, recordOf, ruleset).sort(inReportOrder);
  const cases = graded.map(resultOf);
  return {
    format: "tallyproof/report",
    formatVersion: 1,
    ...aggregate(graded, ruleset),
    seed: dataset.seed,
    size: dataset.size,
    generatorVersion: dataset.generatorVersion,
    datasetHash,
    ruleset: { id: ruleset.id, hash: rulesetHash(ruleset) },
    pluginHashes: [...new Set(pluginHashes)].sort(),
    weights: { tool: ruleset.weights.tool, memory: ruleset.weights.memory },
    telemetry: telemetryOf(transcript),
    families: familiesOf(cases, ruleset.formula),
    cases,
  };
}
