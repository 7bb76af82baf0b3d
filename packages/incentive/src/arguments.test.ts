import * as consensus from "@tallyproof/consensus";
import { InputError } from "@tallyproof/core";
import { expect, test } from "vitest";
import { entries } from "../test/entries.js";
import * as incentive from "./index.js";

const king = incentive.kingOfTheHill();
const [ada] = entries({ ada: 0.9 });

test("null is absent", () => {
  const entry = {
    ...ada,
    duplicateOf: null,
    owner: null,
    size: null,
    cases: null,
    seedScores: null,
  };
  const context = { now: null, registered: null, banned: null, version: null };
  expect(king.weigh([entry], context).weights).toEqual({ ada: 1 });
  expect(incentive.kingOfTheHill({ margin: null }).params).toEqual(king.params);
  expect(
    consensus.yumaEpoch({ alphaStake: [1], weights: null, params: { kappa: null } }).incentive,
  ).toEqual([0]);
});

test.each([
  [() => king.weigh([{ ...ada, hotkey: undefined }]), "hotkey of entry ada is missing"],
  [() => king.weigh([ada], { banned: "ada" }), 'banned is "ada". Pass a list.'],
  [() => king.weigh([{ ...ada, size: "Full" }]), "Pass one of small, medium, full."],
  [() => consensus.yumaEpoch(), "input is missing"],
])("a slip is named: %#", (call, message) => {
  expect(call).toThrow(message);
});

const full = {
  ...ada,
  owner: "o",
  scoredAt: ada.firstSeen,
  error: 0,
  size: "full",
  version: 1,
  duplicateOf: "x",
  seedScores: { 1: 1 },
  identities: ["i"],
  challenge: "c",
};
const context = {
  now: ada.firstSeen,
  registered: ["ada"],
  banned: ["bo"],
  version: 1,
  incumbent: "ada",
};
const outcome = { problemId: "p", solved: true, fault: { owner: "submission" } };
const evaluation = { validator: "v", outcomes: [outcome] };
const stages = [{ name: "s", problems: 1, validators: 1, passAt: 0, leaderShare: 0 }];
const plan = [{ name: "s", problemIds: ["p"], validators: ["v"], passAt: 0 }];
const params = { kappa: 1, yuma3: true, ownerUid: 0, stakeThreshold: 0 };
const epoch = {
  alphaStake: [1, 1],
  taoStake: [0, 0],
  weights: [[[1, 1]], []],
  bonds: [[], []],
  validatorPermit: [true, true],
  lastUpdate: [1, 1],
  previousConsensus: [0],
  block: 9,
  emission: 1,
  params,
};
const model = { trials: 1, seed: "1", score: 0.5 };
const decide = () => ({ awards: [] });
const CALLS = [
  ...incentive.MECHANISM_NAMES.map((mechanism) => [
    incentive.mechanismFromConfig({ mechanism }).weigh,
    [full, { ...ada, id: "2" }],
    context,
  ]),
  [
    incentive.mechanismFromConfig,
    { mechanism: "ridges", params: { minGain: 0.1 }, burn: { hotkey: "o", share: 0 } },
  ],
  [incentive.kingOfTheHill2, { floor: 0.1 }],
  [incentive.defineMechanism, { name: "n", decide }],
  [incentive.explainMiner, king, [ada], "ada", context],
  [incentive.ridgesApproval, { score: 1, cost: 1 }, { score: 0.5, hoursSinceApproval: 1 }, {}],
  [incentive.similarityFactor, 0.5, {}],
  [incentive.simulateChallenge, king, model],
  [incentive.simulateStrategy, king, "resubmit", model],
  [consensus.medianConsensus, [{ validator: "v", score: 1 }], { quorum: 1, assigned: ["v"] }],
  [
    consensus.allValidatorsAgree,
    { problemIds: ["p"], validators: ["v"], evaluations: [evaluation] },
    { quorum: 1 },
  ],
  [consensus.summariseEvaluation, ["p"], evaluation],
  [consensus.planStages, { seed: "1", pool: ["p"], validators: ["v"], stages, leaderScore: 0 }],
  [consensus.stageProgress, plan, [{ stage: "s", validator: "v", outcome }]],
  [consensus.outcomeFromRidgesRun, "p", { reward: 1, tests: ["pass"], errorCode: 1000 }],
  [consensus.yumaEpoch, epoch],
  [
    (...all) => [...consensus.yumaEpochs(...all)],
    { alphaStake: [1] },
    [{ alphaStake: [1], params }],
  ],
  [consensus.chainMaths.consensus, [1], [1], 1],
  [
    consensus.chainMaths.liquidRate,
    { weight: 1, bond: 1, consensus: 1 },
    consensus.NEW_SUBNET_PARAMS,
  ],
];
const JUNK = [undefined, null, "junk", -1, NaN, true, 1n, [], [null], {}, () => 0];

/** The value with each of its parts in turn replaced by each piece of junk. */
function* spoilt(value) {
  yield* JUNK;
  if (typeof value !== "object" || value === null || value === king) return;
  for (const [key, part] of Object.entries(value)) {
    for (const junk of spoilt(part))
      yield Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: junk });
  }
}

test.each(CALLS)("junk anywhere in the arguments gives only typed errors: %#", (call, ...good) => {
  call(...good);
  const untyped = new Set();
  for (const [place, argument] of good.entries()) {
    for (const junk of spoilt(argument)) {
      // Left to its default, a simulation would run ten thousand trials.
      if (argument === model && junk?.trials !== 1) continue;
      try {
        call(...good.with(place, junk));
      } catch (error) {
        if (!(error instanceof InputError)) untyped.add(error.stack.split("\n").slice(0, 3).join());
      }
    }
  }
  expect([...untyped]).toEqual([]);
});
