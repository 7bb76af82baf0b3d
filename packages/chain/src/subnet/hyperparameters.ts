import * as z from "zod";
import type { SubtensorNode } from "../node/node.js";
import { values } from "../node/values.js";
import { type Place, placeOf, type SubnetQuery } from "./place.js";

/** The settings of a subnet that bear on its weights. */
export interface SubnetHyperparameters {
  /** Blocks in an epoch. */
  readonly tempo: number;
  readonly commitReveal: boolean;
  readonly revealPeriodEpochs: number;
  /** The least blocks between two of a validator's calls. */
  readonly rateLimit: number;
  /** The least version key that the chain accepts. */
  readonly versionKey: bigint;
  readonly minAllowedWeights: number;
  readonly mechanismCount: number;
  /** In rao. */
  readonly stakeThreshold: bigint;
  /** How weights become emissions: `Yuma`, or another such as `Null`. */
  readonly consensus: string;
}

export async function hyperparametersAt({ state, netuid }: Place): Promise<SubnetHyperparameters> {
  const count = (name: string): Promise<number> =>
    state.read(values.count(), `SubtensorModule.${name}`, netuid);
  const [tempo, revealPeriodEpochs, rateLimit, minAllowedWeights] = await Promise.all([
    count("Tempo"),
    count("RevealPeriodEpochs"),
    count("WeightsSetRateLimit"),
    count("MinAllowedWeights"),
  ]);
  const [commitReveal, versionKey, stakeThreshold, mechanismCount = 1, consensus = "Yuma"] =
    await Promise.all([
      state.read(z.boolean(), "SubtensorModule.CommitRevealWeightsEnabled", netuid),
      state.read(values.amount(), "SubtensorModule.WeightsVersionKey", netuid),
      state.read(values.amount(), "SubtensorModule.StakeThreshold"),
      state.readIfThere(values.count(), "SubtensorModule.MechanismCountCurrent", netuid),
      state.readIfThere(values.variant(), "SubtensorModule.SubnetEpochConsensus", netuid),
    ]);
  const limits = { rateLimit, versionKey, minAllowedWeights, mechanismCount, stakeThreshold };
  return { tempo, commitReveal, revealPeriodEpochs, ...limits, consensus };
}

/**
 * A subnet's settings for weights.
 *
 * @throws `InputError` `UNKNOWN_SUBNET` or `UNKNOWN_BLOCK`.
 */
export async function readHyperparameters(
  node: SubtensorNode,
  query: SubnetQuery,
): Promise<SubnetHyperparameters> {
  return hyperparametersAt(await placeOf(node, query));
}

/** What a subnet's owner and validators should know of its settings. */
export function warningsOf({ consensus }: SubnetHyperparameters): string[] {
  if (consensus === "Yuma") return [];
  return [
    `The subnet runs ${consensus} consensus, not Yuma. Nothing holds a validator's weights to the others', and tallyproof's Yuma does not predict its emissions.`,
  ];
}
