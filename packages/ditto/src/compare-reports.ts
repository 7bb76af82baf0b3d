import type { Difference } from "@tallyproof/composite";
import { compareCases, compareFields } from "@tallyproof/composite/internal";
import { CANARY_LEAK } from "./aggregate/gates.js";
import { isProbe } from "./files/fields.js";
import type { DittoReport } from "./files/report.js";

/** The fields in which 0 is a value, and not the same as absent. */
const ZERO_COUNTS = new Set([
  "confidence",
  "calibration_brier",
  "conversational_sanity",
  "metamorphic_consistency",
  "transform_robustness",
]);

function withoutEmpty(fields: object = {}): Record<string, unknown> {
  const isEmpty = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : !value);
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => ZERO_COUNTS.has(key) || !isEmpty(value)),
  );
}

function casesOf({ per_case: entries = [] }: DittoReport): [string, object][] {
  return entries
    .filter((entry) => !isProbe(entry.case_id))
    .map(({ case_id: caseId, score, notes, ...rest }) => {
      const effective = notes?.includes(CANARY_LEAK) ? [CANARY_LEAK] : [];
      return [caseId, { score, ...withoutEmpty({ ...rest, notes: effective }) }];
    });
}

function totalsOf(report: DittoReport): object {
  const { composite, generated_at, per_case, per_category = [], details = {}, ...rest } = report;
  // The token counts are an input, so there is nothing to compare them with.
  const { token_efficiency, ...defined } = details;
  return {
    composite,
    ...withoutEmpty(rest),
    details: withoutEmpty(defined),
    per_category: per_category.map((category) => withoutEmpty(category)),
  };
}

/**
 * Every field in which a published Ditto report differs from the recomputed one: first the cases,
 * in report order, and then the totals. Numbers must be equal to the last digit. The time of
 * writing is no part of a score, and is not compared.
 */
export function compareDittoReports(recomputed: DittoReport, published: DittoReport): Difference[] {
  return [
    ...compareCases(casesOf(recomputed), casesOf(published)),
    ...compareFields(totalsOf(recomputed), totalsOf(published)),
  ];
}
