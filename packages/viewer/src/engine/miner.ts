import { InputError } from "@tallyproof/core";
import { type CrownTarget, explainMiner } from "@tallyproof/incentive";
import { type LedgerState, type RecordedSubmission, weighLedger } from "@tallyproof/ledger";

/** An unbroken stretch of closed rounds that recorded one weight for a hotkey. */
export interface Earning {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

/** What one submission's miner was paid, and what it needs. */
export interface MinerView {
  /** From the submission's first round on, latest first. */
  readonly earnings: readonly Earning[];
  readonly toWin: CrownTarget;
}

function earningsOf({ rounds }: LedgerState, submission: RecordedSubmission): Earning[] {
  const { evaluations, formerly, payee } = submission;
  const earnings: Earning[] = [];
  for (const { number, closed } of rounds.slice((evaluations[0]?.round.number ?? Infinity) - 1)) {
    if (!closed) continue;
    const hotkey = formerly.find(({ until }) => number < until)?.payee ?? payee;
    const weight = closed.record.weights[hotkey] ?? 0;
    const continued = earnings.at(-1)?.weight === weight ? earnings.pop() : undefined;
    earnings.push({ from: continued?.from ?? number, to: number, weight });
  }
  return earnings.reverse();
}

export function viewMiner(state: LedgerState, id: string): MinerView {
  const submission = state.submissions.get(id);
  if (!submission)
    throw new InputError("UNKNOWN_SUBMISSION", "This ledger has no such submission.");
  const { mechanism, entries, context } = weighLedger(state);
  const { toWin } = explainMiner(mechanism, entries, submission.payee, context);
  return { earnings: earningsOf(state, submission), toWin };
}
