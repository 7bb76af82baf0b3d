import { expect, test } from "vitest";
import { checkSetWeights, type SubnetState, type WeightsCall } from "./checks.js";

const signer = { uid: 0, validatorPermit: true, stake: 10n, lastUpdate: 900 };
const subnet = { size: 4, block: 1000, stakeThreshold: 10n, mechanismCount: 1, signer };
const call = { netuid: 1, uids: [2, 1], values: [10, 30] };

test.each<[string | undefined, Partial<WeightsCall>, Partial<SubnetState>]>([
  ["CommitRevealEnabled", { netuid: 0 }, { commitReveal: true }],
  ["CanNotSetRootNetworkWeights", { netuid: 0 }, {}],
  ["WeightVecNotEqualSize", { values: [1] }, {}],
  ["MechanismDoesNotExist", { mechanismId: 1 }, {}],
  ["UidsLengthExceedUidsInSubNet", {}, { size: 1 }],
  ["HotKeyNotRegisteredInSubNet", {}, { signer: { uid: null } }],
  ["NotEnoughStakeToSetWeights", {}, { stakeThreshold: 11n }],
  ["IncorrectWeightVersionKey", { versionKey: 4 }, { versionKey: 5n }],
  ["SettingWeightsTooFast", {}, { block: 999 }],
  ["NeuronNoValidatorPermit", {}, { signer: { uid: 0, validatorPermit: false } }],
  ["DuplicateUids", { uids: [9, 9] }, {}],
  ["UidVecContainInvalidOne", { uids: [1, 4] }, {}],
  ["WeightVecLengthIsLow", {}, { minAllowedWeights: 3 }],
  [undefined, {}, { signer: { uid: 0, isOwner: true, validatorPermit: false, stake: 0n } }],
  [
    undefined,
    { uids: [0], values: [1] },
    { minAllowedWeights: 3, signer: { uid: 0, validatorPermit: false } },
  ],
])("%s (%#)", (error, callChange, subnetChange) => {
  const verdict = checkSetWeights({ ...call, ...callChange }, { ...subnet, ...subnetChange });
  expect(verdict.accepted ? undefined : verdict.error).toBe(error);
});

test("gives the row as the chain would store it", () => {
  expect(checkSetWeights(call, subnet)).toEqual({
    accepted: true,
    stored: [
      [2, 21845],
      [1, 65535],
    ],
  });
});
