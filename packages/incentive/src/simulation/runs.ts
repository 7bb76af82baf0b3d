import { type Random, standardError } from "@tallyproof/core";
import { clamp } from "@tallyproof/core/internal";

/** Each validator's run of work whose true score is `truth`. */
export function drawRuns(
  truth: number,
  { error, validators }: { readonly error: number; readonly validators: number },
  luck: Random,
): number[] {
  return Array.from({ length: validators }, () => clamp(truth + error * luck.normal(), 0, 1));
}

/** As medianConsensus settles the runs, without its tally of who voted. */
export function settle(runs: readonly number[]): { score: number; spread: number } {
  const sorted = runs.toSorted((a, b) => a - b);
  return { score: sorted[(runs.length - 1) >> 1] ?? 0, spread: standardError(sorted) };
}
