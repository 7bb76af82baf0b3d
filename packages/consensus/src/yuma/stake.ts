import { InputError } from "@tallyproof/core";
import { normalise } from "./fixed-point.js";
import { type Epoch, U64_MAX } from "./input.js";

/** Who has a say in this epoch, and how much. */
export interface Stake {
  /** Each uid's share of all stake. */
  readonly share: Float64Array;
  /** The same among those that are both active and permitted. */
  readonly activeShare: Float64Array;
  readonly active: readonly boolean[];
  readonly permitted: readonly boolean[];
  /** The permits for the next epoch. */
  readonly newPermits: readonly boolean[];
}

const MAX_TOTAL_RAO = 1n << 63n;

export function weighStake(epoch: Epoch): Stake {
  const { params, block, lastUpdate } = epoch;
  const share = stakeShares(epoch);
  const newPermits = permitsFor(share, epoch);
  const cutoff = Math.max(1, Math.floor((params.activityCutoffFactorMilli * params.tempo) / 1000));
  const active = lastUpdate.map((updated) => updated + cutoff >= block);
  const permitted = (epoch.validatorPermit ?? newPermits).map(
    (permit, uid) => permit || uid === params.ownerUid,
  );
  const activeShare = normalise(share.map((own, uid) => (active[uid] && permitted[uid] ? own : 0)));
  return { share, activeShare, active, permitted, newPermits };
}

/** Amounts of rao exceed a double, so this one step uses big integers. */
function stakeShares(epoch: Epoch): Float64Array {
  const { alphaStake, taoStake, stakeThreshold, params } = epoch;
  const taoWorth = (epoch.taoWeight << 32n) / U64_MAX;
  const least = stakeThreshold << 32n;
  let whole = 0n;
  const stakes = alphaStake.map((alpha, uid) => {
    const stake = (alpha << 32n) + (taoStake[uid] ?? 0n) * taoWorth;
    if (stake < least && uid !== params.ownerUid) return 0n;
    whole += stake;
    return stake;
  });
  if (whole >> 32n >= MAX_TOTAL_RAO) {
    const problem = "The total stake is 2^63 rao or more, where the chain's arithmetic overflows";
    throw new InputError("OUT_OF_RANGE", `${problem}. Check the units of alphaStake and taoStake.`);
  }
  return new Float64Array(stakes.map((stake) => (stake > 0n ? Number((stake << 32n) / whole) : 0)));
}

/** The largest stakes, the higher uid first among equals, and the owner besides. */
function permitsFor(share: Float64Array, { size, params }: Epoch): boolean[] {
  const ranked = [...share.keys()]
    .filter((uid) => share[uid] !== 0)
    .sort((a, b) => (share[b] ?? 0) - (share[a] ?? 0) || b - a);
  const permits = new Array<boolean>(size).fill(false);
  for (const uid of ranked.slice(0, params.maxValidators)) permits[uid] = true;
  if (params.ownerUid !== null) permits[params.ownerUid] = true;
  return permits;
}
