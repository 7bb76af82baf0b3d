import { mean, round6, standardError, sum } from "@tallyproof/core";
import { groupBy, sampleVariance } from "@tallyproof/core/internal";
import type { Formula } from "./aggregate.js";

/**
 * The mean times every gate. It rounds once, at the end: rounding after each gate could let a
 * corrected answer lower the composite of a large run. The gates do not scale the standard error.
 */
export const gatedMean: Formula = {
  id: "gated-mean@1",
  average(scores) {
    // Sorted, so that not even the last bit depends on the order of the cases.
    const sorted = scores.toSorted((a, b) => a - b);
    return { value: mean(sorted), standardError: standardError(sorted) };
  },
  applyGates: (before, gates) => ({
    value: round6(gates.reduce((product, { factor }) => product * factor, before.value)),
    standardError: round6(before.standardError),
  }),
};

const ascending = (values: readonly number[]): number[] => values.toSorted((a, b) => a - b);

/**
 * The error of a mean whose families have fixed quotas: only the spread inside each moves it. A
 * family of one case shows no spread, so all such count as one, and a lone one gets the whole's.
 */
function stratifiedError(scores: readonly number[], families: readonly unknown[]): number {
  const strata = [...groupBy(scores.entries(), ([at]) => families[at]).values()].map((members) =>
    members.map(([, score]) => score),
  );
  const lone = strata.filter(({ length }) => length === 1).flat();
  const variances = [...strata.filter(({ length }) => length > 1), lone].map(
    (stratum) =>
      stratum.length * sampleVariance(ascending(stratum.length === 1 ? scores : stratum)),
  );
  return scores.length === 0 ? 0 : Math.sqrt(sum(ascending(variances))) / scores.length;
}

/**
 * The composite of {@link gatedMean}, with the error that it has from seed to seed: that of the
 * mean under fixed quotas, and that of each gate which gives one.
 */
export const stratifiedMean: Formula = {
  id: "gated-mean@2",
  average: (scores, families = []) => ({
    value: mean(ascending(scores)),
    standardError: stratifiedError(scores, families),
  }),
  applyGates(before, gates) {
    let { value, standardError: error } = before;
    for (const { factor, standardError: ofGate = 0 } of gates) {
      const [scaled, added] = [error * factor, value * ofGate];
      error = Math.sqrt(scaled * scaled + added * added);
      value *= factor;
    }
    return { value: round6(value), standardError: round6(error) };
  },
};
