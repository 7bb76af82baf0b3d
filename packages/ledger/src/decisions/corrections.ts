import { InputError } from "@tallyproof/core";
import type { LedgerState } from "../state/state.js";
import { isDecided } from "./standing.js";
import { weighLedger } from "./weights.js";

/** What a round paid a miner, beside what it would have paid given all that is known now. */
export interface Correction {
  readonly round: number;
  readonly hotkey: string;
  readonly recorded: number;
  readonly corrected: number;
  /** Reinstated submissions of that time that have no score yet, so `corrected` may still move. */
  readonly awaitingScores: readonly string[];
}

/**
 * Weighs a closed round again with every void, reinstatement and ban since. Nothing is rewritten:
 * making up the difference is the subnet's business.
 *
 * @param struck Ids of scores that are wrong but not voided yet.
 * @throws {@link InputError} `UNKNOWN_ROUND`
 */
export function correctedWeight(
  state: LedgerState,
  round: number,
  hotkey: string,
  struck?: ReadonlySet<string>,
): Correction {
  const closed = state.rounds[round - 1]?.closed;
  if (!closed) throw new InputError("UNKNOWN_ROUND", `The ledger has no closed round ${round}.`);
  const shareIn = (weights: Readonly<Record<string, number>>): number =>
    new Map(Object.entries(weights)).get(hotkey) ?? 0;
  const awaitingScores = [...state.submissions.values()]
    .filter(({ evaluations: [first] }) => first && first.round.number <= round)
    .filter((each) => each.reinstated && !each.evaluations.some(isDecided))
    .map(({ id }) => id);
  return {
    round,
    hotkey,
    recorded: shareIn(closed.record.weights),
    corrected: shareIn(weighLedger(state, { round, struck }).weighing.weights),
    awaitingScores,
  };
}
