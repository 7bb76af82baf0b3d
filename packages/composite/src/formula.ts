import { mean, round6, standardError } from "@tallyproof/core";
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
