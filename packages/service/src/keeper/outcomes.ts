import { parseTime } from "@tallyproof/core";
import {
  type LedgerState,
  openRound,
  type RecordedSubmission,
  summariseLedger,
} from "@tallyproof/ledger";
import { isPutOff } from "@tallyproof/ledger/internal";
import type { SubmissionOutcome } from "../protocol/answers.js";

/** Its round has closed and has not put it off, or two that began after it have passed it by. */
function isDecided(
  state: LedgerState,
  { evaluations, committed, firstSeen }: RecordedSubmission,
): boolean {
  const last = evaluations.at(-1);
  if (last) return last.round.closed !== undefined && !isPutOff(last);
  // One round is too few, since its snapshot of the chain may be older than the upload.
  const earlier = state.rounds.at(openRound(state) ? -3 : -2);
  // A commitment says nothing of when the record came.
  if (committed !== undefined || !earlier) return false;
  return parseTime(earlier.openedAt) > parseTime(firstSeen);
}

/** Says what became of a submission. Anyone may ask, so the ledger is weighed once a round. */
export function outcomeFinder(
  state: LedgerState,
): (submission: RecordedSubmission) => SubmissionOutcome | undefined {
  let weighed: { rounds: number; outcomes: Map<string, SubmissionOutcome> } | undefined;
  return (submission) => {
    if (!isDecided(state, submission)) return undefined;
    const rounds = state.rounds.length - (openRound(state) ? 1 : 0);
    if (weighed?.rounds !== rounds) {
      const outcomes = summariseLedger(state).submissions.map(
        ({ id, reason, message, score, weight }) =>
          [id, { reason, message, score, weight }] as const,
      );
      weighed = { rounds, outcomes: new Map(outcomes) };
    }
    return weighed.outcomes.get(submission.id);
  };
}
