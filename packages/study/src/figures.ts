import type { Report } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";

/** The headline figures of a report. */
export type Figure = "composite" | "meanBeforeGates" | "toolMean" | "memoryMean";

/** Works something out for each headline figure. */
export function forEachFigure<Value>(of: (figure: Figure) => Value): Record<Figure, Value> {
  return {
    composite: of("composite"),
    meanBeforeGates: of("meanBeforeGates"),
    toolMean: of("toolMean"),
    memoryMean: of("memoryMean"),
  };
}

/** Refuses reports under different rules: their difference says nothing about the harnesses. */
export function checkOneRuleset(reports: readonly Pick<Report, "ruleset">[]): void {
  const names = new Map(reports.map(({ ruleset }) => [ruleset.hash, ruleset.id]));
  if (names.size <= 1) return;
  const listed = [...names].map(([hash, id]) => `${id} (${hash.slice(0, 12)})`).sort();
  throw new InputError(
    "RULESET_MISMATCH",
    `The runs were scored under different rules: ${listed.join(" and ")}. Score them all under one ruleset.`,
  );
}
