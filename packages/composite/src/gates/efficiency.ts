import { sum } from "@tallyproof/core";
import { checkNumber, checkOptions, clamp } from "@tallyproof/core/internal";
import type { Gate, GradedCase, GradedToolCase } from "../graded-case.js";

/** The parameters of {@link efficiencyGate}. */
export interface EfficiencyOptions {
  /** Calls beyond the expected ones that cost nothing. Default 1. */
  readonly freeCalls?: number;
  /** Calls beyond the expected ones at which a case costs the full depth. Default 5. */
  readonly fullCalls?: number;
  /** The most that the gate takes away. Default 0.15. */
  readonly depth?: number;
  /** Cases that score less have paid already, and are left out. Default 0.5. */
  readonly minScore?: number;
}

/** Punishes far more calls than a case needs, over the observed tool cases that succeeded. */
export function efficiencyGate(overrides?: EfficiencyOptions): Gate {
  const options = checkOptions("options", overrides);
  const { freeCalls = 1, fullCalls = 5, depth = 0.15, minScore = 0.5 } = options;
  checkNumber("freeCalls", freeCalls, { min: 0, integer: true });
  checkNumber("fullCalls", fullCalls, { min: freeCalls + 1, integer: true });
  checkNumber("depth", depth, { min: 0, max: 1 });
  checkNumber("minScore", minScore, { min: 0, max: 1 });
  const range = fullCalls - freeCalls;

  const counts = (graded: GradedCase): graded is GradedToolCase =>
    graded.type === "tool" &&
    graded.observedCalls.length > 0 &&
    graded.case.expectedCalls.length > 0 &&
    graded.score >= minScore;
  const wasted = (graded: GradedToolCase): number =>
    clamp(graded.observedCalls.length - graded.case.expectedCalls.length - freeCalls, 0, range);

  return {
    id: "efficiency@1",
    name: "efficiency",
    params: { freeCalls, fullCalls, depth, minScore },
    measure(cases) {
      const measured = cases.filter(counts);
      if (measured.length === 0) {
        return { factor: 1, reason: "not-measured", explanation: "No observed call succeeded." };
      }
      const wasteful = measured.filter((graded) => wasted(graded) > 0);
      return {
        factor: 1 - depth * (sum(wasteful.map(wasted)) / (range * measured.length)),
        reason: wasteful.length > 0 ? "too-many-calls" : "passed",
        explanation: `${wasteful.length} of ${measured.length} measured cases made too many calls.`,
        caseIds: wasteful.map((graded) => graded.case.id),
      };
    },
  };
}
