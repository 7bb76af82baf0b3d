import type { Figure } from "@tallyproof/study";

/** The headline figures with their labels, the composite last. */
export const FIGURES: readonly (readonly [Figure, label: string])[] = [
  ["toolMean", "Tool mean"],
  ["memoryMean", "Memory mean"],
  ["meanBeforeGates", "Before gates"],
  ["composite", "Composite"],
];

/** A score at the precision at which it is published. A challenge can turn on the last digit. */
export function figure(score: number): string {
  return score.toFixed(6);
}

/** A statistic to three decimals, or a dash where there is none. */
export function rough(value: number | null): string {
  return value === null ? "-" : value.toFixed(3);
}

/** A difference, always with its sign. */
export function signed(difference: number): string {
  return `${difference < 0 ? "-" : "+"}${rough(Math.abs(difference))}`;
}
