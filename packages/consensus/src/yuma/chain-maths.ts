import { InputError } from "@tallyproof/core";
import { checkKind, checkNumber, checkObject } from "@tallyproof/core/internal";
import { chainExp } from "./exp.js";
import { div, fromU16, mul, normalise, U16_MAX } from "./fixed-point.js";
import { liquidRate } from "./liquid-alpha.js";
import type { YumaParams } from "./types.js";
import { weightedMedian } from "./weighted-median.js";

/**
 * The chain's arithmetic as {@link yumaEpoch} does it, for checking one step against another
 * implementation. Each number is a raw 32.32 value: the real number times 2³², below 2⁵² in size.
 */
export interface ChainMaths {
  /** Rounds down. */
  mul(a: number, b: number): number;
  /** Rounds towards 0, and gives 0 if `b` is 0. */
  div(a: number, b: number): number;
  /** The chain's cut-off series, not the true function. */
  exp(x: number): bigint;
  /** The consensus on one miner, from each validator's weight and active stake. `kappa` is a u16. */
  consensus(weights: readonly number[], stakes: readonly number[], kappa: number): number;
  /** The rate at which liquid alpha moves one bond. */
  liquidRate(
    pair: { readonly weight: number; readonly bond: number; readonly consensus: number },
    params: Pick<YumaParams, "alphaLow" | "alphaHigh" | "alphaSigmoidSteepness">,
  ): number;
}

const LARGEST_EXACT = 4_503_599_627_370_495;

// Adding 0 turns -0 into 0.
const exact = (name: string, value: number): number =>
  checkNumber(name, value, { min: -LARGEST_EXACT, max: LARGEST_EXACT, integer: true }) + 0;

/** See {@link ChainMaths}. A value that is not exact is refused with `OUT_OF_RANGE`. */
export const chainMaths: ChainMaths = {
  mul: (a, b) => exact("The product", mul(exact("a", a), exact("b", b))),
  div(a, b) {
    const size = div(Math.abs(exact("a", a)), Math.abs(exact("b", b)));
    return exact("The quotient", Math.sign(a) * Math.sign(b) * size);
  },
  exp: (x) => chainExp(exact("x", x)),
  consensus(weights, stakes, kappa) {
    if (
      checkKind("weights", weights, "a list").length !==
      checkKind("stakes", stakes, "a list").length
    ) {
      const problem = `weights has ${weights.length} items and stakes has ${stakes.length}`;
      throw new InputError("UNEQUAL_LENGTHS", `${problem}. Give one for each validator.`);
    }
    checkNumber("kappa", kappa, { min: 0, max: U16_MAX, integer: true });
    for (const [index, weight] of weights.entries()) exact(`weights[${index}]`, weight);
    for (const [index, stake] of stakes.entries()) {
      checkNumber(`stakes[${index}]`, stake, { min: 0, max: LARGEST_EXACT, integer: true });
    }
    const votes = (_: number, index: number): boolean => stakes[index] !== 0;
    const column = new Float64Array(weights.filter(votes));
    return weightedMedian(
      column,
      normalise(new Float64Array(stakes.filter(votes))),
      fromU16(kappa),
    );
  },
  liquidRate(pair, params) {
    const { weight, bond, consensus } = checkObject("pair", pair);
    for (const name of ["alphaLow", "alphaHigh", "alphaSigmoidSteepness"] as const) {
      exact(name, checkObject("params", params)[name]);
    }
    return liquidRate(params)(
      exact("weight", weight),
      exact("bond", bond),
      exact("consensus", consensus),
    );
  },
};
