import { aggregate, type Aggregate } from "@tallyproof/composite";
import { median, round6 } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import { isProbe } from "../files/fields.js";
import type { DittoCaseEntry, DittoCategory, DittoDetails, DittoTotals } from "../files/report.js";
import type { DittoRuleset } from "../ruleset.js";
import { EARLY, eraOf } from "../versions.js";
import * as rates from "./rates.js";

/** Ditto writes this time into every report, so that a report has no clock in it. */
const GENERATED_AT = "2026-01-01T00:00:00Z";

/** What follows from a report's `per_case`, before tokens and evidence gates. */
export interface DittoAggregate extends Aggregate {
  /** All the gates as one factor. */
  readonly gate: number;
  /** The same, and more, under the names of Ditto's report. */
  readonly totals: DittoTotals;
}

function categoriesOf(entries: readonly DittoCaseEntry[], ruleset: DittoRuleset): DittoCategory[] {
  return [...groupBy(entries, ({ category }) => category)].map(([category, members]) => {
    const { value, standardError } = ruleset.formula.average(members.map(({ score }) => score));
    return { category, count: members.length, mean: round6(value), std_err: round6(standardError) };
  });
}

function detailsOf(entries: readonly DittoCaseEntry[], ruleset: DittoRuleset): DittoDetails {
  const { version, july } = ruleset;
  const { efficiency } = july ? EARLY : eraOf(version);
  const robustness = rates.robustness(entries);
  const calibration = rates.calibration(entries);
  return {
    bench_version: version,
    tool_efficiency: rates.efficiency(entries, efficiency, july) ?? 1,
    injection_attempts: entries.filter(({ injection }) => injection).length,
    metamorphic_consistency: rates.consistency(entries, july),
    conversational_sanity: version >= 5 ? rates.sanity(entries) : undefined,
    audit_pairs: rates.auditPairs(entries),
    transform_robustness: robustness.rate,
    audit_case_count: robustness.count,
    calibration_brier: calibration.rate,
    calibration_n: calibration.count,
  };
}

/** Ditto's means, gates and statistics. Pass the entries in report order, which fixes every sum. */
export function aggregateDittoCases(
  perCase: readonly DittoCaseEntry[],
  ruleset: DittoRuleset,
): DittoAggregate {
  const entries = perCase.filter((entry) => !isProbe(entry.case_id));
  const cases = entries.map((entry) => ({ type: entry.kind, score: entry.score, entry }));
  const result = aggregate(cases, ruleset);
  const means = { tool_mean: result.toolMean, memory_mean: result.memoryMean };
  const details = { ...detailsOf(entries, ruleset), ...means };
  return {
    ...result,
    gate: ruleset.formula.combine(result.gates),
    totals: {
      generated_at: GENERATED_AT,
      composite: result.composite,
      raw_composite: ruleset.version >= 5 ? result.composite : undefined,
      composite_stderr: result.standardError,
      ...means,
      conversational_sanity: details.conversational_sanity,
      median_ms: Math.floor(median(entries.map((entry) => entry.latency_ms ?? 0))),
      n: entries.length,
      per_category: categoriesOf(entries, ruleset),
      details,
    },
  };
}
