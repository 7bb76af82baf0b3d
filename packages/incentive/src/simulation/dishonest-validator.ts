import {
  type EpochResult,
  type SparseRow,
  yumaEpochs,
  type YumaParams,
} from "@tallyproof/consensus";
import { exp, InputError, randomStream, sum } from "@tallyproof/core";
import { checkNumber, checkOptions } from "@tallyproof/core/internal";
import { toU16, U16_MAX } from "../chain/u16.js";

/** A subnet whose miners drift in merit, with honest validators and one that cheats. */
export interface ValidatorModel {
  readonly seed: string;
  /**
   * `self-dealing` puts all of its weight on its own idle miner. `copying` scores nobody, and
   * repeats an earlier epoch's consensus.
   */
  readonly strategy: "self-dealing" | "copying";
  /** The cheat's share of the stake. The honest validators split the rest equally. */
  readonly stake: number;
  /** How many epochs old the copied consensus is. Commit-reveal raises it. */
  readonly lag: number;
  readonly epochs: number;
  readonly honestValidators: number;
  readonly miners: number;
  /** How far an honest validator misjudges a miner, as a standard deviation of the logarithm. */
  readonly noise: number;
  /** How far a miner's merit moves in an epoch, in the same unit. */
  readonly drift: number;
  /** Changes to a new subnet's hyperparameters. */
  readonly params: Partial<YumaParams>;
}

/** What {@link simulateDishonestValidator} assumes unless told otherwise. */
export const DEFAULT_VALIDATOR_MODEL: ValidatorModel = {
  seed: "1",
  strategy: "self-dealing",
  stake: 0.2,
  lag: 1,
  epochs: 100,
  honestValidators: 8,
  miners: 16,
  noise: 0.1,
  drift: 0.05,
  params: {},
};

/** What a validator and its own miner earn together, as shares of all that is paid out. */
export interface ValidatorGain {
  readonly model: ValidatorModel;
  /** Had it scored like the others. */
  readonly honestShare: number;
  readonly dishonestShare: number;
  /** The difference. Below 0, cheating costs it. */
  readonly gain: number;
}

// The cheat's validator and its idle miner come first, then the honest validators, then the miners.
const CHEAT = 0;
const IDLE_MINER = 1;
const FIRST_HONEST = 2;
const TOTAL_STAKE = 1e15;

/**
 * Runs the same epochs of Yuma Consensus twice, with one validator honest and then dishonest.
 *
 * @throws {@link InputError} `OUT_OF_RANGE` or `INVALID_SEED`.
 */
export function simulateDishonestValidator(changes: Partial<ValidatorModel> = {}): ValidatorGain {
  const model = checked({ ...DEFAULT_VALIDATOR_MODEL, ...checkOptions("changes", changes) });
  const honestShare = shareEarned(model, () => undefined);
  const dishonestShare = shareEarned(model, (past) =>
    model.strategy === "self-dealing"
      ? [[IDLE_MINER, U16_MAX]]
      : past.at(-model.lag)?.map((value, uid) => [uid, value] as const),
  );
  return { model, honestShare, dishonestShare, gain: dishonestShare - honestShare };
}

/** The cheat's weights, given each earlier consensus. Nothing means that it scores honestly. */
type Cheating = (past: readonly EpochResult["consensus"][]) => SparseRow | undefined;

function shareEarned(model: ValidatorModel, cheating: Cheating): number {
  const { stake, honestValidators, miners, params } = model;
  const alphaStake = [
    Math.round(stake * TOTAL_STAKE),
    0,
    ...new Array<number>(honestValidators).fill(
      Math.round(((1 - stake) * TOTAL_STAKE) / honestValidators),
    ),
    ...new Array<number>(miners).fill(0),
  ];
  const past: EpochResult["consensus"][] = [];
  const nextWeights = honestWeights(model);
  function step(): { weights: SparseRow[] } {
    const weights = nextWeights();
    return { weights: weights.with(CHEAT, cheating(past) ?? weights[CHEAT] ?? []) };
  }
  function* laterSteps(): Generator<{ weights: SparseRow[] }> {
    while (past.length < model.epochs) yield step();
  }

  let earned = 0;
  let paid = 0;
  for (const result of yumaEpochs({ alphaStake, params, ...step() }, laterSteps())) {
    past.push(result.consensus);
    const emission = result.emission.map(Number);
    earned += sum(emission.slice(CHEAT, FIRST_HONEST));
    paid += sum(emission);
  }
  return earned / paid;
}

/** Each call moves the miners' merit on by one epoch, and has every validator judge it. */
function honestWeights(model: ValidatorModel): () => SparseRow[] {
  const { seed, honestValidators, miners, noise, drift } = model;
  const random = randomStream(seed, "subnet");
  const firstMiner = FIRST_HONEST + honestValidators;
  const minerUids = Array.from({ length: miners }, (_, index) => firstMiner + index);
  let logMerits = minerUids.map(() => random.normal());

  function judge(): SparseRow {
    const best = Math.max(...logMerits);
    const seen = logMerits.map((merit) => exp(merit - best + noise * random.normal()));
    const { uids, values } = toU16(minerUids, seen);
    return uids.map((uid, index) => [uid, values[index] ?? 0]);
  }
  return () => {
    logMerits = logMerits.map((merit) => merit + drift * random.normal());
    return Array.from({ length: firstMiner + miners }, (_, uid) =>
      uid < firstMiner && uid !== IDLE_MINER ? judge() : [],
    );
  };
}

function checked(model: ValidatorModel): ValidatorModel {
  if (!["self-dealing", "copying"].includes(model.strategy)) {
    const problem = `strategy is ${JSON.stringify(model.strategy)}`;
    throw new InputError("OUT_OF_RANGE", `${problem}. Pass self-dealing or copying.`);
  }
  for (const name of ["stake", "noise", "drift"] as const) {
    checkNumber(name, model[name], { min: 0, max: 1 });
  }
  for (const name of ["lag", "epochs"] as const) {
    checkNumber(name, model[name], { min: 1, max: 100_000, integer: true });
  }
  for (const name of ["honestValidators", "miners"] as const) {
    checkNumber(name, model[name], { min: 1, max: 2000, integer: true });
  }
  return model;
}
