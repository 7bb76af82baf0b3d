import { readFileSync } from "node:fs";
import { parseJsonLines } from "@tallyproof/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEpoch } from "../../test/any-epoch.js";
import { type FullInput, oracleEpoch } from "../../test/yuma-oracle/epoch.js";
import { yumaEpoch, yumaEpochs } from "./epoch.js";
import type { EpochInput, EpochState } from "./types.js";

interface Recorded {
  name: string;
  epochs: [
    { input: FullInput; expect: EpochState },
    { input: Partial<FullInput>; expect: EpochState },
  ];
}
const fixture = readFileSync(new URL("../../test/fixtures/chain-epochs.jsonl", import.meta.url));
const recorded = parseJsonLines(fixture).map(({ value }) => value as Recorded);

/** Validators 0 and 1 hold 75% and 25% of the stake, and each backs its own miner. */
const split: EpochInput = {
  alphaStake: [3, 1, 0, 0],
  weights: [[[2, 65535]], [[3, 65535]], [], []],
  emission: 1000,
};

test.each(recorded)(
  "both versions give the chain's own results: $name",
  ({ epochs: [first, second] }) => {
    expect([...yumaEpochs(first.input, [second.input])]).toMatchObject([
      first.expect,
      second.expect,
    ]);
    const { bonds, validatorPermit, consensus: previousConsensus } = first.expect;
    const next = { ...first.input, bonds, validatorPermit, previousConsensus, ...second.input };
    expect([oracleEpoch(first.input), oracleEpoch(next)]).toEqual([first.expect, second.expect]);
  },
);

test("the fast version equals the oracle on any input", () => {
  fc.assert(
    fc.property(anyEpoch, (input) => {
      const { ignoredWeights, ...state } = yumaEpoch(input);
      expect(state).toEqual(oracleEpoch(input));
    }),
    { numRuns: 1500 },
  );
});

test("a minority's weight is clipped away, and its dividends with it", () => {
  expect(yumaEpoch(split)).toMatchObject({
    consensus: [0, 0, 65535, 0],
    validatorTrust: [65535, 0, 0, 0],
    emission: ["500", "0", "500", "0"],
  });
});

test("with no weights the emission goes by stake", () => {
  expect(yumaEpoch({ ...split, weights: [[], [], [], []] }).emission).toEqual([
    "750",
    "250",
    "0",
    "0",
  ]);
});

test("bonds carry over and grow by a tenth of what is left, and parameters persist", () => {
  const bondsOf = (first: EpochInput) =>
    [...yumaEpochs(first, [{}, { params: { kappa: 40_000 } }])].map(
      ({ bonds }) => bonds[0]?.[0]?.[1],
    );
  expect(bondsOf(split)).toEqual([6553, 12451, 17759]);
  expect(bondsOf({ ...split, params: { yuma3: false } })).toEqual([65535, 65535, 65535]);
});

test("a parameter that a later epoch leaves undefined keeps its value", () => {
  const first = { ...split, params: { kappa: 100 } };
  const [, second] = yumaEpochs(first, [{ params: { kappa: undefined } }]);
  expect(second?.consensus).toEqual([0, 0, 65535, 65535]);
});

test("a uid that joins later starts with no permit and no bonds", () => {
  const grown: EpochInput = {
    alphaStake: [3, 1, 0, 0, 9],
    weights: [...split.weights, [[3, 65535]]],
  };
  const [, second, third] = yumaEpochs(split, [grown, {}]);
  expect(second?.bonds).toEqual([[[2, 12451]], [], [], [], []]);
  expect(second?.incentive).toEqual([0, 0, 65535, 0, 0]);
  expect(third?.incentive).toEqual([0, 0, 0, 65535, 0]);
});

test("says which weights it set aside, and why", () => {
  const { ignoredWeights } = yumaEpoch({
    alphaStake: [1, 0, 0, 0],
    block: 100,
    registeredAt: [0, 0, 100, 60],
    commitBlock: [50, null, null, null],
    weights: [[0, 1, 2, 3].map((uid) => [uid, 1]), [[0, 1]], [], []],
  });
  expect(ignoredWeights).toEqual([
    { validator: 0, uids: [0], reason: "self-weight" },
    { validator: 0, uids: [2], reason: "set-before-registration" },
    { validator: 0, uids: [3], reason: "committed-before-registration" },
    { validator: 1, uids: [0], reason: "no-permit" },
  ]);
});

test.each<[object, string]>([
  [{ alphaStake: [3, -1, 0, 0] }, "alphaStake[1] is -1"],
  [{ taoStake: [NaN, 0, 0, 0] }, "taoStake[0] is NaN"],
  [{ alphaStake: [1e16, 0, 0, 0] }, "as a string if it is above 2^53"],
  [{ alphaStake: [1n << 63n, 0, 0, 0] }, "The total stake is 2^63 rao or more"],
  [{ alphaStake: [] }, "The length of alphaStake is 0"],
  [{ lastUpdate: [1] }, "lastUpdate has 1 items and alphaStake has 4"],
  [{ registeredAt: [0, 0.5, 0, 0] }, "registeredAt[1] is 0.5"],
  [
    {
      weights: [
        [
          [2, 1],
          [2, 1],
        ],
        [],
        [],
        [],
      ],
    },
    "weights[0] has uid 2 twice",
  ],
  [{ weights: [[], [[4, 1]], [], []] }, "A uid in weights[1] is 4"],
  [{ bonds: [[[2, 0.9]], [], [], []] }, "The value for uid 2 in bonds[0] is 0.9"],
  [{ params: { kappa: 65_536 } }, "kappa is 65536"],
  [{ params: { alphaHigh: 40_000 } }, "alphaHigh is 40000. Pass a whole number from 45875"],
  [{ params: { ownerUid: 4 } }, "ownerUid is 4"],
  [{ params: { consensusMode: "next" } }, 'consensusMode is "next"'],
  [{ params: { yuma3: "false" } }, 'yuma3 is "false"'],
  [{ params: { rho: 10 } }, "There is no parameter rho"],
])("refuses bad input by name (%#)", (change, message) => {
  expect(() => yumaEpoch({ ...split, ...change })).toThrow(message);
});
