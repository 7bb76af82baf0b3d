// What closing a round leaves for the next ones.
import type { Weighing } from "@tallyproof/incentive";
import { scoreOn } from "../decisions/standing.js";
import { lacksResult } from "./evaluations.js";
import { submissionsOf } from "./miners.js";
import { isBarred, type LedgerState, type Round, type RecordedSubmission } from "./state.js";

/** The unbarred submission with the highest score on a scale. The earlier wins a tie. */
function bestOf(
  state: LedgerState,
  submissions: readonly RecordedSubmission[],
  scale: string,
): RecordedSubmission | undefined {
  let best: { submission: RecordedSubmission; score: number } | undefined;
  for (const submission of submissions.toSorted((a, b) => a.index - b.index)) {
    const score = isBarred(state, submission) ? undefined : scoreOn(submission, scale);
    if (score !== undefined && score > (best?.score ?? -1)) best = { submission, score };
  }
  return best?.submission;
}

/** Marks whom an upgrade from `oldScale` passed by, so that they are scored once they can be. */
export function markMissedUpgrade(state: LedgerState, round: Round, oldScale: string): void {
  for (const each of state.submissions.values()) each.missedUpgrade ||= isBarred(state, each);
  if (round.policy.roundRules === undefined) return;
  const present = new Set(round.chain.neurons.map(({ hotkey }) => hotkey));
  for (const [hotkey, { submissions }] of state.miners) {
    const best = !present.has(hotkey) && bestOf(state, submissionsOf(state, submissions), oldScale);
    if (best) best.missedUpgrade = true;
  }
}

/** Leaves each registered miner only those submissions that can still be scored or paid. */
export function retireBettered(state: LedgerState, round: Round, { payouts }: Weighing): void {
  const paid = new Set(payouts.map(({ id }) => id));
  for (const { hotkey } of round.chain.neurons) {
    const miner = state.miners.get(hotkey);
    if (!miner || miner.live.length < 2) continue;
    const live = submissionsOf(state, miner.live);
    const best = bestOf(state, live, round.policy.scale);
    // Only a hold with a time limit ends without an amendment, which revives the rest.
    const matters = (submission: RecordedSubmission): boolean =>
      isBarred(state, submission)
        ? submission.hold?.hours !== undefined && !submission.ruling
        : submission === best || paid.has(submission.id) || lacksResult(state, submission, round);
    miner.live = live.filter(matters).map(({ id }) => id);
  }
}
