import { InputError } from "@tallyproof/core";
import { checkNumber, checkObject, checkShape, type Shape } from "@tallyproof/core/internal";
import { storedValues, U16_MAX, U16_RANGE, type U16Weights } from "./u16.js";

export const WEIGHTS_CALL: Shape = { uids: "a list", values: "a list", "mechanismId?": "a number" };

/** The arguments of one call that sets weights. */
export interface WeightsCall extends U16Weights {
  readonly netuid: number;
  /** Which of the subnet's mechanisms. Default 0. */
  readonly mechanismId?: number;
  /** Default 0. */
  readonly versionKey?: number | bigint;
}

/** The validator that signs. A check whose fact is left out is not run. */
export interface SignerState {
  /** Null if its hotkey is not registered. */
  readonly uid: number | null;
  readonly isOwner?: boolean;
  readonly validatorPermit?: boolean;
  /** In rao, as the chain counts it: alpha plus weighted tao. */
  readonly stake?: bigint;
  /** The block of its last weights or commit. Registering sets it too. */
  readonly lastUpdate?: number;
  /** The block in which it took its uid. The rate limit runs from then as well. */
  readonly registeredAt?: number;
}

/** What the chain knows. A check whose fact is left out is not run. */
export interface SubnetState {
  /** How many uids the subnet has. */
  readonly size: number;
  /** Default 1. */
  readonly minAllowedWeights?: number;
  readonly mechanismCount?: number;
  readonly commitReveal?: boolean;
  readonly versionKey?: number | bigint;
  readonly block?: number;
  /** The least blocks between two calls. Default 100. */
  readonly rateLimit?: number;
  /** In rao. Default 0. */
  readonly stakeThreshold?: bigint;
  readonly signer?: SignerState;
}

const MESSAGES = {
  CommitRevealEnabled: "Commit-reveal is on, so weights must be committed instead.",
  CanNotSetRootNetworkWeights: "Netuid 0 is the root network, which takes no weights.",
  WeightVecNotEqualSize: "The uids and the values differ in number.",
  MechanismDoesNotExist: "The subnet has no such mechanism.",
  UidsLengthExceedUidsInSubNet: "There are more weights than the subnet has uids.",
  HotKeyNotRegisteredInSubNet: "The signer's hotkey is not registered.",
  NotEnoughStakeToSetWeights: "The signer's stake is under the threshold.",
  IncorrectWeightVersionKey: "The version key is below the subnet's.",
  SettingWeightsTooFast:
    "The signer's last weights, or its registration, are within the rate limit.",
  NeuronNoValidatorPermit: "The signer has no validator permit.",
  DuplicateUids: "A uid occurs twice.",
  UidVecContainInvalidOne: "A uid is beyond the subnet's last.",
  WeightVecLengthIsLow: "There are fewer weights than the subnet's minAllowedWeights.",
} as const;

/** The chain's own name for a refusal. */
export type ChainError = keyof typeof MESSAGES;

/** What the chain would do with a call. */
export type ChainVerdict =
  | { readonly accepted: true; readonly stored: readonly (readonly [uid: number, value: number])[] }
  | { readonly accepted: false; readonly error: ChainError; readonly message: string };

const DEFAULT_RATE_LIMIT = 100;
const U64_MAX = 0xffff_ffff_ffff_ffffn;

/** Refuses arguments that do not fit the call's types, and gives the version key. */
export function checkCallTypes(call: WeightsCall): bigint {
  const { netuid, mechanismId = 0, uids, values, versionKey = 0 } = call;
  checkNumber("netuid", netuid, U16_RANGE);
  checkNumber("mechanismId", mechanismId, { min: 0, max: 255, integer: true });
  for (const [index, uid] of uids.entries()) checkNumber(`uids[${index}]`, uid, U16_RANGE);
  for (const [index, value] of values.entries()) checkNumber(`values[${index}]`, value, U16_RANGE);
  if (typeof versionKey === "number") {
    return BigInt(checkNumber("versionKey", versionKey, { min: 0, integer: true }));
  }
  if (versionKey >= 0n && versionKey <= U64_MAX) return versionKey;
  throw new InputError("OUT_OF_RANGE", `versionKey is ${versionKey.toString()}. Pass a u64.`);
}

/**
 * Runs the chain's checks on a `set_weights` call, in the chain's order, and gives the first
 * refusal or the row that would be stored.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` for an argument that the call cannot even carry.
 */
export function checkSetWeights(givenCall: WeightsCall, givenSubnet: SubnetState): ChainVerdict {
  const call = checkShape("call", givenCall, WEIGHTS_CALL);
  const subnet = checkObject("subnet", givenSubnet);
  const versionKey = checkCallTypes(call);
  const { netuid, mechanismId = 0, uids, values } = call;
  const { size, minAllowedWeights = 1, signer } = subnet;
  checkNumber("size", size, { min: 0, max: U16_MAX, integer: true });
  const selfOnly = uids.length === 1 && uids[0] === signer?.uid;
  const isOwner = signer?.isOwner ?? false;

  const refusals: readonly (readonly [ChainError, boolean])[] = [
    ["CommitRevealEnabled", subnet.commitReveal ?? false],
    ["CanNotSetRootNetworkWeights", netuid === 0],
    ["WeightVecNotEqualSize", uids.length !== values.length],
    ["MechanismDoesNotExist", mechanismId >= (subnet.mechanismCount ?? Infinity)],
    ["UidsLengthExceedUidsInSubNet", uids.length > size],
    ["HotKeyNotRegisteredInSubNet", signer?.uid === null],
    ["NotEnoughStakeToSetWeights", !isOwner && lacksStake(subnet)],
    ["IncorrectWeightVersionKey", versionKey < (subnet.versionKey ?? 0)],
    ["SettingWeightsTooFast", isTooSoon(subnet)],
    ["NeuronNoValidatorPermit", signer?.validatorPermit === false && !isOwner && !selfOnly],
    ["DuplicateUids", new Set(uids).size < uids.length],
    ["UidVecContainInvalidOne", uids.some((uid) => uid >= size)],
    ["WeightVecLengthIsLow", !selfOnly && uids.length < Math.min(size, minAllowedWeights)],
  ];
  const error = refusals.find(([, applies]) => applies)?.[0];
  if (error) return { accepted: false, error, message: MESSAGES[error] };
  const stored = storedValues(values);
  return { accepted: true, stored: uids.map((uid, index) => [uid, stored[index] ?? 0]) };
}

function lacksStake({ signer, stakeThreshold = 0n }: SubnetState): boolean {
  return signer?.stake !== undefined && signer.stake < stakeThreshold;
}

function isTooSoon({ signer, block, rateLimit = DEFAULT_RATE_LIMIT }: SubnetState): boolean {
  const lastUpdate = Math.max(signer?.lastUpdate ?? 0, signer?.registeredAt ?? 0);
  return block !== undefined && lastUpdate !== 0 && block - lastUpdate < rateLimit;
}
