import { InputError } from "@tallyproof/core";
import { checkKind } from "@tallyproof/core/internal";
import { latestPolicy, type LedgerState, type Round } from "@tallyproof/ledger";
import type { WeightsRequest } from "../weights/plan.js";

/** The weights that closed one round of a ledger. */
export interface RoundWeights extends WeightsRequest {
  readonly round: number;
}

export function requireRealChain(state: LedgerState): void {
  if (!checkKind("state", state, "an object").rounds[0]?.chain.practice) return;
  const problem = "The ledger is for practice, and this chain is real";
  throw new InputError("MIXED_CHAINS", `${problem}. Begin a new ledger.`);
}

export function weightsOfRound(
  state: LedgerState,
  round: Round | undefined,
): RoundWeights | undefined {
  if (!round?.closed) return undefined;
  const { subnet, onChain } = latestPolicy(state);
  const { block, neurons } = round.chain;
  return {
    round: round.number,
    netuid: subnet.netuid,
    weights: { ...round.closed.record.weights },
    mechanismId: onChain?.mechanismId,
    versionKey: onChain?.versionKey,
    burnHotkey: round.closed.regime.policy.incentive.burn?.hotkey,
    asOf: {
      block: { number: block.number },
      neurons: neurons.map(({ hotkey, coldkey }) => ({ hotkey, coldkey })),
    },
  };
}

/**
 * What a validator should set: the weights recorded by the last round that closed, with the
 * policy's mechanism and version key. Nothing if no round has closed.
 *
 * @throws `InputError` `MIXED_CHAINS` for a practice ledger, whose seeds anyone can foresee.
 */
export function weightsToSend(state: LedgerState): RoundWeights | undefined {
  requireRealChain(state);
  return weightsOfRound(state, state.rounds.at(-1)) ?? weightsOfRound(state, state.rounds.at(-2));
}
