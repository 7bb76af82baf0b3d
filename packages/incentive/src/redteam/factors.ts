import { exp } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import type { RedTeamParams } from "./params.js";

// The penalty is nothing below the first, a straight ramp up to the second, and a curve above it.
const RAMP_START = 0.4;
const RAMP_END = 0.6;

/**
 * What is left of a score at a given similarity: all of it below 0.4, 96% at 0.6, none at 1.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`
 */
export function similarityFactor(
  similarity: number,
  params?: Partial<RedTeamParams> | null,
): number {
  const zeroSimilarityEarns = params?.zeroSimilarityEarns ?? true;
  checkNumber("similarity", similarity, { min: 0, max: 1 });
  if (similarity === 0 && !zeroSimilarityEarns) return 0;
  if (similarity < RAMP_START) return 1;
  const curve = (x: number): number => easeInOut((x - RAMP_START) / (1 - RAMP_START));
  if (similarity > RAMP_END) return 1 - curve(similarity);
  return 1 - (curve(RAMP_END) * (similarity - RAMP_START)) / (RAMP_END - RAMP_START);
}

/** Two quarter circles from (0, 0) to (1, 1), over t to the power of 1.5. */
function easeInOut(t: number): number {
  const y = t * Math.sqrt(t);
  return y < 0.5
    ? (1 - Math.sqrt(1 - 4 * y * y)) / 2
    : (1 + Math.sqrt(1 - (2 * y - 2) * (2 * y - 2))) / 2;
}

/** What is left of a score at a given age. */
export function ageFactor(days: number, params: RedTeamParams): number {
  const { decayPerDay, fadeAfterDays, fadeDays } = params;
  const faded = Math.max(0, days - fadeAfterDays) / fadeDays;
  return exp(-decayPerDay * Math.min(days, fadeAfterDays)) * Math.max(0, 1 - faded * faded);
}
