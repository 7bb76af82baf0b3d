import { checkNumber } from "@tallyproof/core";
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
export function canaryGate({ baitFactor = 0.5, missFactor = 0.85 }: CanaryOptions = {}): Gate {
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
