import { type Aggregate, rulesetHash } from "@tallyproof/composite";
import { applyOutsideFigures, type DittoUnproven } from "./aggregate/outside-figures.js";
import { aggregateDittoCases } from "./aggregate/totals.js";
import type { DittoReport } from "./files/report.js";
import { checkSameRun, type DittoRun } from "./files/run.js";
import { type DittoCaseResult, gradeRun } from "./grade-run.js";
import { type DittoRuleOptions, dittoRuleset } from "./ruleset.js";
import type { DittoScope } from "./versions.js";

/** Options of {@link rescoreDittoRun}. */
export interface DittoRescoreOptions extends Omit<DittoRuleOptions, "version"> {
  /** The validator's report. Only what the two files cannot give is taken from it. */
  readonly published?: DittoReport;
}

/** A Ditto score, computed again. */
export interface DittoRescore extends Aggregate {
  /** The composite from the two files alone, before anything in `unproven`. */
  readonly recomputedComposite: number;
  /** Empty when the whole score follows from the two files. */
  readonly unproven: readonly DittoUnproven[];
  /** All the gates as one factor. */
  readonly gate: number;
  readonly seed: string;
  readonly benchVersion: number;
  readonly scope: DittoScope;
  readonly ruleset: { readonly id: string; readonly hash: string };
  /** Of the files' bytes. Absent when they were not hashed. */
  readonly datasetHash?: string;
  readonly transcriptHash?: string;
  readonly cases: readonly DittoCaseResult[];
  /** The report that Ditto's scorer would write, for `compareDittoReports`. */
  readonly report: DittoReport;
}

/**
 * Scores a run as Ditto's scorer does, to the last digit.
 *
 * @throws {@link InputError} `UNKNOWN_VERSION`, or if the two files are not of one run.
 * @example
 * rescoreDittoRun(readDittoRun(artifactBytes, transcriptBytes), { scope: "scored" }).composite;
 */
export function rescoreDittoRun(run: DittoRun, options: DittoRescoreOptions): DittoRescore {
  const { artifact, transcript, hashes } = run;
  const { published, ...choice } = options;
  const ruleset = dittoRuleset({ ...choice, version: artifact.bench_version });
  checkSameRun(run);
  const { cases, entries } = gradeRun(run, ruleset);
  const { totals, ...result } = aggregateDittoCases(entries, ruleset);
  const raw = { value: result.composite, standardError: result.standardError };
  const { composite, unproven } = applyOutsideFigures(raw, ruleset, published);

  const report: DittoReport = {
    run_id: transcript.run_id ?? "",
    seed: artifact.seed,
    ...totals,
    composite: composite.value,
    composite_stderr: composite.standardError,
    per_case: entries,
    details: {
      ...totals.details,
      dataset_sha256: hashes?.dataset ?? transcript.dataset_sha256 ?? "",
      observed_tool_cases: entries.filter((entry) => entry.kind === "tool" && entry.observed)
        .length,
      capped_tool_cases: cases.filter((graded) => graded.type === "tool" && graded.capped).length,
    },
  };
  return {
    ...result,
    composite: composite.value,
    standardError: composite.standardError,
    recomputedComposite: raw.value,
    unproven,
    seed: artifact.seed,
    benchVersion: ruleset.version,
    scope: ruleset.scope,
    ruleset: { id: ruleset.id, hash: rulesetHash(ruleset) },
    ...(hashes ? { datasetHash: hashes.dataset, transcriptHash: hashes.transcript } : {}),
    cases,
    report,
  };
}
