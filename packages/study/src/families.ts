import type { Report } from "@tallyproof/composite";
import { round6, sum } from "@tallyproof/core";
import { compareText, groupBy } from "@tallyproof/core/internal";
import { checkOneRuleset } from "./figures.js";
import { correlation } from "./statistics/correlation.js";

/** What one family of cases contributes to the benchmark. */
export interface FamilyStatistics {
  readonly type: "tool" | "memory";
  readonly family: string;
  /** Over all the runs. */
  readonly cases: number;
  /** 1 less the mean score: 0 if every case is solved, 1 if none is. */
  readonly difficulty: number;
  /**
   * The correlation, across runs, of the family's mean with the mean of all other cases. Near 1,
   * it ranks harnesses as the rest does; near 0 it is noise; below 0 it rewards the weak. Null
   * with fewer than three runs, or if either mean never varies.
   */
  readonly discrimination: number | null;
}

function observationsOf({ families }: Pick<Report, "families">) {
  const allCases = sum(families.map(({ cases }) => cases));
  const allPoints = sum(families.map(({ cases, mean }) => cases * mean));
  return families.map((own) => ({
    ...own,
    // Leaving the family out keeps it from correlating with itself.
    rest: (allPoints - own.cases * own.mean) / Math.max(1, allCases - own.cases),
  }));
}

/**
 * The difficulty and discrimination of each family, in a report's order. Discrimination needs runs
 * of harnesses that differ in strength.
 *
 * @throws {@link InputError} `RULESET_MISMATCH`
 */
export function familyStatistics(
  reports: readonly Pick<Report, "families" | "ruleset">[],
): FamilyStatistics[] {
  checkOneRuleset(reports);
  const observations = reports
    .flatMap(observationsOf)
    .sort((a, b) => a.mean - b.mean || a.rest - b.rest);
  return [...groupBy(observations, ({ type, family }) => `${type} ${family}`).values()]
    .map((runs) => {
      const [{ type, family }] = runs;
      const cases = sum(runs.map((run) => run.cases));
      const difficulty = round6(1 - sum(runs.map((run) => run.cases * run.mean)) / cases);
      const found = correlation(runs.map(({ mean, rest }) => [mean, rest]));
      return { type, family, cases, difficulty, discrimination: found && round6(found) };
    })
    .sort((a, b) => compareText(b.type, a.type) || compareText(a.family, b.family));
}
