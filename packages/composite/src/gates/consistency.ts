import { sum } from "@tallyproof/core";
import { checkNumber, checkOptions, groupBy } from "@tallyproof/core/internal";
import type { Gate, GradedCase } from "../graded-case.js";

/** The parameters of {@link consistencyGate}. */
export interface ConsistencyOptions {
  /** The most that the gate takes away. Default 0.15. */
  readonly maxDepth?: number;
}

/** The gap between a group's best and worst scores: 1 when one twin is right and one wrong. */
function spreadOf(twins: readonly GradedCase[]): number {
  const scores = twins.map(({ score }) => score);
  return Math.max(...scores) - Math.min(...scores);
}

/**
 * Punishes different results for equivalent phrasings of a question.
 *
 * A better answer must never lower the composite, though it may split a group that was all wrong.
 * So a group never costs more than one memory case earns, and partial credit splits it in part.
 */
export function consistencyGate(options?: ConsistencyOptions): Gate {
  const { maxDepth = 0.15 } = checkOptions("options", options);
  checkNumber("maxDepth", maxDepth, { min: 0, max: 1 });
  return {
    id: "consistency@1",
    name: "consistency",
    params: { maxDepth },
    measure(cases, weights) {
      const memory = cases.filter((graded) => graded.type === "memory");
      const twins = memory.filter((graded) => graded.case.twinGroup !== undefined);
      const groups = [...groupBy(twins, (graded) => graded.case.twinGroup).values()];
      if (groups.length === 0) {
        return { factor: 1, reason: "not-measured", explanation: "No question has a twin." };
      }
      const depth = Math.min(maxDepth, (weights.memory * groups.length) / memory.length);
      const split = groups.filter((group) => spreadOf(group) > 0);
      const spreads = split.map(spreadOf).sort((a, b) => a - b);
      return {
        factor: 1 - depth * (sum(spreads) / groups.length),
        reason: split.length > 0 ? "twins-disagree" : "passed",
        explanation: `${split.length} of ${groups.length} groups of reworded questions disagree.`,
        caseIds: split.flat().map((graded) => graded.case.id),
      };
    },
  };
}
