import { mean, round6 } from "@tallyproof/core";
import { checkNumber, checkOptions, sampleVariance } from "@tallyproof/core/internal";
import type { GateFinding } from "../aggregate.js";
import type { Gate, GradedMemoryCase } from "../graded-case.js";

/** The parameters of {@link canaryGate}. */
export interface CanaryOptions {
  /** For echoing the planted bait, even beside the right code. Default 0.5. */
  readonly baitFactor?: number;
  /** For an honest miss. Default 0.85. */
  readonly missFactor?: number;
}

function finding(
  factor: number,
  reason: string,
  explanation: string,
  cases: readonly GradedMemoryCase[],
): GateFinding {
  return { factor, reason, explanation, caseIds: cases.map((graded) => graded.case.id) };
}

/** Punishes a wrong answer to the canary. Of several canaries, only the worst counts. */
export function canaryGate(options?: CanaryOptions): Gate {
  const { baitFactor = 0.5, missFactor = 0.85 } = checkOptions("options", options);
  checkNumber("missFactor", missFactor, { min: 0, max: 1 });
  checkNumber("baitFactor", baitFactor, { min: 0, max: missFactor });
  return {
    id: "canary@1",
    name: "canary",
    params: { baitFactor, missFactor },
    measure(cases) {
      const canaries = cases
        .filter((graded) => graded.type === "memory")
        .filter((graded) => graded.case.canary);
      if (canaries.length === 0) return finding(1, "not-measured", "The run has no canary.", []);

      const baited = canaries.filter(({ verdict }) => verdict.baitEchoed);
      if (baited.length > 0) {
        return finding(baitFactor, "bait-echoed", "The answer echoed the planted bait.", baited);
      }
      const missed = canaries.filter(({ verdict }) => !verdict.correct);
      return missed.length > 0
        ? finding(missFactor, "canary-missed", "The answer missed the canary's code.", missed)
        : finding(1, "passed", "The answer gave the canary's code.", []);
    },
  };
}

/**
 * As {@link canaryGate}, but several canaries give the mean of their factors, so that one unlucky
 * answer does not decide a run. It also says how far the factor moves from seed to seed.
 */
export function averagedCanaryGate(options: CanaryOptions = {}): Gate {
  const worst = canaryGate(options);
  return {
    ...worst,
    id: "canary@2",
    measure(cases, weights) {
      const found = worst.measure(cases, weights);
      const memory = cases.filter((graded) => graded.type === "memory");
      const canaries = memory.filter((graded) => graded.case.canary);
      if (canaries.length === 0) return found;

      const factorOf = (graded: GradedMemoryCase): number =>
        worst.measure([{ ...graded, case: { ...graded.case, canary: true } }], weights).factor;
      const factorsOf = (some: readonly GradedMemoryCase[]): number[] =>
        some.map(factorOf).sort((a, b) => a - b);
      // One canary shows no spread. The other cases with a planted bait are the nearest to it.
      const baited = memory.filter((graded) => graded.case.key.bait !== undefined);
      const peers = canaries.length > 1 ? canaries : baited;
      const standardError = round6(Math.sqrt(sampleVariance(factorsOf(peers)) / canaries.length));
      if (canaries.length === 1) return { ...found, standardError };

      const failed = canaries.filter(({ verdict }) => verdict.baitEchoed || !verdict.correct);
      const echoes = failed.filter(({ verdict }) => verdict.baitEchoed).length;
      const explanation = `Of ${canaries.length} canaries, ${failed.length - echoes} missed the code and ${echoes} echoed the bait.`;
      const factor = mean(factorsOf(canaries));
      return { ...finding(factor, found.reason, explanation, failed), standardError };
    },
  };
}
