import { chainMaths, yumaEpochs } from "@tallyproof/consensus";
import { storedValues } from "@tallyproof/incentive/internal";
import { type RecordedScenario, stepsOf } from "../../yuma-scenarios.js";
import { difference } from "../difference.js";
import { checkVectors, type Suite } from "../suite.js";

/** A scenario passes if every one of its epochs does, each run on our own earlier results. */
const epochs: Suite = {
  paths: (data) => data.list("yuma", /^epochs-/),
  run: (data, path) =>
    checkVectors(data.json(path) as RecordedScenario[], (scenario) => {
      const [first, ...later] = stepsOf(scenario);
      const states = [...yumaEpochs(first, later)].map(({ ignoredWeights, ...state }) => state);
      const expected = scenario.epochs.map((epoch) => epoch.expect);
      return difference(states, expected, 0, scenario.name);
    }),
};

type Raw<Key extends string> = Record<Key | "out", string>;

interface Primitives {
  mul: Raw<"a" | "b">[];
  div: Raw<"a" | "b">[];
  exp: Raw<"x">[];
  liquidRate: (Raw<"consensus" | "weight" | "bond"> &
    Record<"alphaLow" | "alphaHigh" | "steepness", number>)[];
  median: { kappa: number; activeStake: string[]; column: string[]; out: string }[];
  rescale: { values: number[]; out: number[] }[];
}

/** Each check as what to compute and what should come out. */
function primitiveChecks(file: Primitives): [() => unknown, unknown][] {
  const checks = <Vector extends { out: unknown }>(
    vectors: Vector[],
    compute: (vector: Vector) => unknown,
  ): [() => unknown, unknown][] => vectors.map((vector) => [() => compute(vector), vector.out]);
  return [
    ...checks(file.mul, ({ a, b }) => String(chainMaths.mul(Number(a), Number(b)))),
    ...checks(file.div, ({ a, b }) => String(chainMaths.div(Number(a), Number(b)))),
    ...checks(file.exp, ({ x }) => String(chainMaths.exp(Number(x)))),
    ...checks(file.liquidRate, ({ weight, bond, consensus, alphaLow, alphaHigh, steepness }) => {
      const pair = { weight: Number(weight), bond: Number(bond), consensus: Number(consensus) };
      return String(
        chainMaths.liquidRate(pair, { alphaLow, alphaHigh, alphaSigmoidSteepness: steepness }),
      );
    }),
    ...checks(file.median, ({ column, activeStake, kappa }) =>
      String(chainMaths.consensus(column.map(Number), activeStake.map(Number), kappa)),
    ),
    ...checks(file.rescale, ({ values }) => storedValues(values)),
  ];
}

const primitives: Suite = {
  paths: () => ["yuma/primitives.json"],
  run: (data, path) =>
    checkVectors(primitiveChecks(data.json(path) as Primitives), ([compute, expected]) =>
      difference(compute(), expected),
    ),
};

export default [epochs, primitives] satisfies Suite[];
