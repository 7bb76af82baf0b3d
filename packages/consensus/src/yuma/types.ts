/** An amount of rao (10⁹ make a token). Above 2⁵³ it must be a decimal string or a bigint. */
export type Rao = string | number | bigint;

/** One uid's weights or bonds. Under liquid alpha, order and entries of value 0 matter. */
export type SparseRow = readonly (readonly [uid: number, value: number])[];

/** A subnet's hyperparameters, in the chain's own units. */
export interface YumaParams {
  /** The stake that makes a consensus, out of 65535. */
  readonly kappa: number;
  /** How far bonds follow clipped rather than raw weights, out of 65535. */
  readonly bondsPenalty: number;
  /** How much of a bond is kept each epoch, in millionths. */
  readonly bondsMovingAverage: number;
  /** Yuma 3 rather than the original bonds. */
  readonly yuma3: boolean;
  /** Each bond moves at its own rate. Needs `yuma3`. */
  readonly liquidAlpha: boolean;
  /** Which consensus liquid alpha measures from. Before runtime 446 it was always `current`. */
  readonly consensusMode: "current" | "previous" | "auto";
  /** The slowest rate of liquid alpha, out of 65535. */
  readonly alphaLow: number;
  /** The fastest rate of liquid alpha, out of 65535. */
  readonly alphaHigh: number;
  /** In hundredths. */
  readonly alphaSigmoidSteepness: number;
  /** Blocks in an epoch. */
  readonly tempo: number;
  /** How long a validator stays active after setting weights, in thousandths of a tempo. */
  readonly activityCutoffFactorMilli: number;
  readonly maxValidators: number;
  readonly commitReveal: boolean;
  /** The uid of the subnet owner's hotkey. */
  readonly ownerUid: number | null;
  /** Less stake than this counts as none. */
  readonly stakeThreshold: Rao;
  /** What tao counts for beside alpha, out of 2⁶⁴ − 1. */
  readonly taoWeight: Rao;
}

/** What a new subnet starts with. Governance can change the last two: pass the live values. */
export const NEW_SUBNET_PARAMS: YumaParams = {
  kappa: 32_767,
  bondsPenalty: 65_535,
  bondsMovingAverage: 900_000,
  yuma3: true,
  liquidAlpha: false,
  consensusMode: "auto",
  alphaLow: 45_875,
  alphaHigh: 58_982,
  alphaSigmoidSteepness: 1000,
  tempo: 360,
  activityCutoffFactorMilli: 13_889,
  maxValidators: 64,
  commitReveal: true,
  ownerUid: null,
  stakeThreshold: "0",
  taoWeight: "971718665099567868",
};

/** The state that one epoch reads. Every list is indexed by uid. */
export interface EpochInput {
  /** Its length is the number of uids. */
  readonly alphaStake: readonly Rao[];
  /** u16 values. */
  readonly weights: readonly SparseRow[];
  /** Changes to {@link NEW_SUBNET_PARAMS}. */
  readonly params?: Partial<YumaParams>;
  /** What is shared out, after the owner's cut. Default 295.2 tokens: 82% of 360 blocks. */
  readonly emission?: Rao;
  /** Default 1,000,000. */
  readonly block?: number;
  /** 0 if there was no epoch before. Default: one tempo ago. */
  readonly lastEpochBlock?: number;
  /** Default: none. */
  readonly taoStake?: readonly Rao[];
  /** Default: block 0. */
  readonly registeredAt?: readonly number[];
  /** The block of each uid's last weights or commit. Default: this block. */
  readonly lastUpdate?: readonly number[];
  /** The block of each uid's oldest unrevealed commit. Default: none. */
  readonly commitBlock?: readonly (number | null)[];
  /** The permits that the previous epoch gave. Default: those that this stake earns. */
  readonly validatorPermit?: readonly boolean[];
  /** The previous epoch's `bonds`. Default: none. */
  readonly bonds?: readonly SparseRow[];
  /** The previous epoch's `consensus`. Default: none. */
  readonly previousConsensus?: readonly number[];
}

/** What the chain stores after an epoch, by uid. Shares are out of 65535, and rao is in decimal. */
export interface EpochState {
  readonly active: readonly boolean[];
  /** They take effect in the next epoch. */
  readonly validatorPermit: readonly boolean[];
  readonly stakeWeight: readonly number[];
  /** The weight that the majority of stake stands behind. Anything above it is clipped. */
  readonly consensus: readonly number[];
  /** Each miner's share. */
  readonly incentive: readonly number[];
  /** Each validator's share. */
  readonly dividends: readonly number[];
  /** How much of a validator's weight survived clipping. */
  readonly validatorTrust: readonly number[];
  readonly serverEmission: readonly string[];
  readonly validatorEmission: readonly string[];
  /** Rounded on its own, so it can exceed the sum of the other two. */
  readonly emission: readonly string[];
  readonly bonds: readonly SparseRow[];
}

/** Weights that the epoch set aside. */
export interface IgnoredWeights {
  readonly validator: number;
  readonly uids: readonly number[];
  /** The last two were meant for an earlier holder of the uid. */
  readonly reason:
    "no-permit" | "self-weight" | "set-before-registration" | "committed-before-registration";
}

/** What {@link yumaEpoch} returns. */
export interface EpochResult extends EpochState {
  readonly ignoredWeights: readonly IgnoredWeights[];
}
