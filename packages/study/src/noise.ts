import type { Report } from "@tallyproof/composite";
import { InputError, mean, round6 } from "@tallyproof/core";
import { groupBy, sampleVariance } from "@tallyproof/core/internal";
import { checkOneRuleset, type Figure, forEachFigure } from "./figures.js";

/** How one figure is spread over runs. */
export interface Spread {
  readonly mean: number;
  /** Null for a single run. */
  readonly standardDeviation: number | null;
  readonly min: number;
  readonly max: number;
}

/** How far one harness's figures move from seed to seed. */
export interface Noise extends Readonly<Record<Figure, Spread>> {
  readonly seeds: number;
  /** The mean of the reports' own `standardError`, to hold against the composite's real spread. */
  readonly reportedError: number;
}

/** The spread of one or more values. */
export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  return {
    mean: round6(mean(sorted)),
    standardDeviation: sorted.length < 2 ? null : round6(Math.sqrt(sampleVariance(sorted))),
    min: round6(sorted[0] ?? 0),
    max: round6(sorted.at(-1) ?? 0),
  };
}

/**
 * Measures the noise in the reports of one harness. Runs on the same dataset are averaged first,
 * so that a repeat does not pass for another seed.
 *
 * @throws {@link InputError} `NO_RUNS` or `RULESET_MISMATCH`.
 */
export function seedNoise(
  reports: readonly Pick<Report, Figure | "standardError" | "datasetHash" | "ruleset">[],
): Noise {
  if (reports.length === 0) throw new InputError("NO_RUNS", "There are no runs. Pass some.");
  checkOneRuleset(reports);
  const seeds = [...groupBy(reports, ({ datasetHash }) => datasetHash).values()];
  const spread = (figure: Figure | "standardError"): Spread =>
    spreadOf(seeds.map((repeats) => mean(repeats.map((report) => report[figure]))));
  return {
    seeds: seeds.length,
    ...forEachFigure(spread),
    reportedError: spread("standardError").mean,
  };
}
