import type { Estimate, Formula, GateResult } from "@tallyproof/composite";
import { round6 } from "@tallyproof/core";
import type { Era } from "../versions.js";
import { runningSum } from "./rates.js";

/** Ditto's arithmetic. It can also say what its gates come to together. */
export interface DittoFormula extends Formula {
  combine(gates: readonly GateResult[]): number;
}

/** From running sums, so the last digit depends on the order of the scores, as at Ditto. */
function average(scores: readonly number[]): Estimate {
  const count = scores.length;
  const total = runningSum(scores);
  const squares = runningSum(scores.map((score) => score * score));
  const variance = count < 2 ? 0 : (squares - (total * total) / count) / (count - 1);
  return {
    value: count === 0 ? 0 : total / count,
    standardError: variance > 0 ? Math.sqrt(variance / count) : 0,
  };
}

/** The gates become one factor, which scales both the mean and its error. */
export function formulaOf({ strict, bound }: Era): DittoFormula {
  function combine(gates: readonly GateResult[]): number {
    const factor = (name: string): number => gates.find((gate) => gate.name === name)?.factor ?? 1;
    const bounded = factor("efficiency") * factor("consistency") * factor("over-call");
    const withCanary = Math.max(bound, bounded) * factor("canary");
    // Below version 7 Ditto rounds once more, on the way.
    return round6((strict ? withCanary : round6(withCanary)) * factor("sanity") * factor("audit"));
  }
  return {
    id: "ditto/bounded-gates@1",
    params: { strict, bound },
    average,
    combine,
    applyGates({ value, standardError }, gates) {
      const gate = combine(gates);
      return { value: round6(value * gate), standardError: round6(standardError * gate) };
    },
  };
}

function applyInTurn(value: number, gates: readonly GateResult[]): number {
  return gates.reduce((product, { factor }) => round6(product * factor), value);
}

/** On 13 July 2026: one gate after another, rounding each time, with no common bound. */
export const julyFormula: DittoFormula = {
  id: "ditto/gates-in-turn@1",
  average,
  combine: (gates) => applyInTurn(1, gates),
  applyGates: ({ value, standardError }, gates) => ({
    value: applyInTurn(value, gates),
    standardError: round6(standardError),
  }),
};
