import { checkKind, checkObject, wrongArgument } from "@tallyproof/core/internal";
import { type Bonding, originalBonds, yuma3Bonds } from "./bonds.js";
import { clip, consensusOf } from "./clipping.js";
import { div, toU16, total } from "./fixed-point.js";
import { DEFAULT_BLOCK, type Epoch, givenParams, readEpoch } from "./input.js";
import { liquidBonds, liquidReference } from "./liquid-alpha.js";
import { type Stake, weighStake } from "./stake.js";
import { type EpochInput, type EpochResult, NEW_SUBNET_PARAMS, type SparseRow } from "./types.js";
import { readValidators, type Validator } from "./validators.js";

/**
 * One epoch of Yuma Consensus, bit for bit as Bittensor's runtime 425 computes it, with the
 * consensus modes of runtime 446.
 *
 * @throws {@link InputError} `OUT_OF_RANGE`, `UNEQUAL_LENGTHS`, `DUPLICATE_UID` or
 *   `INVALID_FIELD`, naming the field.
 * @example
 * yumaEpoch({ alphaStake: [100, 0], weights: [[[1, 65535]], []] }).incentive; // [0, 65535]
 */
export function yumaEpoch(input: EpochInput): EpochResult {
  const epoch = readEpoch(input);
  const stake = weighStake(epoch);
  const { validators, ignoredWeights } = readValidators(epoch, stake);
  const consensus = consensusOf(validators, epoch);
  const { trust, incentive } = clip(validators, consensus, epoch);
  const bonding = bond(validators, consensus, incentive, epoch);

  const bonds = epoch.bonds.map((): SparseRow => []);
  for (const validator of validators) {
    if (stake.newPermits[validator.uid]) bonds[validator.uid] = bonding.storedRow(validator);
  }
  return {
    active: stake.active,
    validatorPermit: stake.newPermits,
    stakeWeight: listOf(stake.share, toU16),
    consensus: listOf(consensus, toU16),
    incentive: listOf(incentive, toU16),
    dividends: listOf(bonding.dividends, toU16),
    validatorTrust: listOf(trust, toU16),
    ...payOut(epoch.emission, incentive, bonding.dividends, stake),
    bonds,
    ignoredWeights,
  };
}

/**
 * Several epochs in a row. Each later step gives only what changes. Bonds, permits and consensus
 * carry over, and the clock moves on by one tempo unless the step says otherwise.
 *
 * @throws {@link InputError} as {@link yumaEpoch} does.
 */
export function* yumaEpochs(
  first: EpochInput,
  later: Iterable<Partial<EpochInput>> = [],
): Generator<EpochResult, void> {
  let input = first;
  let result = yumaEpoch(input);
  yield result;
  for (const given of stepsOf(later)) {
    const step = checkObject("A later step", given);
    const params = { ...givenParams(input.params), ...givenParams(step.params) };
    const lastEpochBlock = input.block ?? DEFAULT_BLOCK;
    const block = lastEpochBlock + (params.tempo ?? NEW_SUBNET_PARAMS.tempo);
    const carried = carryOver(
      result,
      checkKind("alphaStake", step.alphaStake ?? input.alphaStake, "a list").length,
    );
    input = { ...input, block, lastEpochBlock, ...carried, ...step, params };
    result = yumaEpoch(input);
    yield result;
  }
}

function stepsOf(later: Iterable<Partial<EpochInput>> | null): Iterable<Partial<EpochInput>> {
  if (Symbol.iterator in Object(later ?? [])) return later ?? [];
  throw wrongArgument("later", later, "a list of changes");
}

/** What the chain keeps for the next epoch. A uid that is new by then has no bonds or permit. */
function carryOver(result: EpochResult, size: number): Partial<EpochInput> {
  const added = Array.from({ length: size - result.bonds.length });
  return {
    bonds: [...result.bonds, ...added.map(() => [])],
    validatorPermit: [...result.validatorPermit, ...added.map(() => false)],
    previousConsensus: result.consensus,
  };
}

function bond(
  validators: readonly Validator[],
  consensus: Float64Array,
  incentive: Float64Array,
  epoch: Epoch,
): Bonding {
  const reference = liquidReference(consensus, epoch);
  if (reference) return liquidBonds(validators, { consensus, reference, incentive }, epoch);
  return (epoch.params.yuma3 ? yuma3Bonds : originalBonds)(validators, incentive, epoch);
}

function payOut(
  emission: bigint,
  incentive: Float64Array,
  dividends: Float64Array,
  stake: Stake,
): Pick<EpochResult, "serverEmission" | "validatorEmission" | "emission"> {
  const pay = (share: number): string =>
    share === 0 ? "0" : ((BigInt(share) * emission) >> 32n).toString();
  const whole = total(incentive) + total(dividends);
  const payPart = (part: number): string => pay(div(part, whole));
  const serverEmission = listOf(incentive, payPart);
  if (whole === 0) {
    // With no consensus at all, everything goes by stake.
    const byStake = listOf(total(stake.activeShare) > 0 ? stake.activeShare : stake.share, pay);
    return { serverEmission, validatorEmission: byStake, emission: [...byStake] };
  }
  const both = incentive.map((part, uid) => part + (dividends[uid] ?? 0));
  return {
    serverEmission,
    validatorEmission: listOf(dividends, payPart),
    emission: listOf(both, payPart),
  };
}

/** Several times faster than `Array.from` with a mapper. */
function listOf<Item>(values: Float64Array, convert: (value: number) => Item): Item[] {
  const items: Item[] = [];
  for (const value of values) items.push(convert(value));
  return items;
}
