import { pendingUpgrade } from "../decisions/closing.js";
import { isDecided, isDecidedOn } from "../decisions/standing.js";
import { shortId } from "../errors.js";
import { minerOf, revive } from "./miners.js";
import { refuse } from "./refusal.js";
import { seatStatus } from "./seats.js";
import {
  bySight,
  currentRegime,
  type RecordedEvaluation,
  isBarred,
  type LedgerState,
  latestPolicy,
  type Round,
  type RecordedSubmission,
} from "./state.js";

export function findEvaluation(
  state: LedgerState,
  { round, submission }: { round: number; submission: string },
): RecordedEvaluation {
  const { evaluations = [] } = state.submissions.get(submission) ?? {};
  return (
    evaluations.find((evaluation) => evaluation.round.number === round) ??
    refuse(state, "NOT_FOUND", `round ${round} did not evaluate submission ${shortId(submission)}`)
  );
}

/** Begins an evaluation of each submission that needs one, as `round` opens. */
export function beginEvaluations(
  state: LedgerState,
  round: Round,
  candidates: readonly RecordedSubmission[],
): void {
  const coldkeys = new Map(round.chain.neurons.map(({ hotkey, coldkey }) => [hotkey, coldkey]));
  const toRescore = new Set(pendingUpgrade(state, round)?.unscored);

  for (const submission of candidates.toSorted(bySight)) {
    // A score may have stopped counting while its scale was out of use.
    for (const evaluation of submission.evaluations) reconsider(state, evaluation);
    const coldkey = coldkeys.get(submission.payee);
    if (coldkey === undefined) continue;
    if (submission.evaluations.length === 0) submission.owner = coldkey;
    minerOf(state, submission.payee).coldkey ??= coldkey;
    const rescore = toRescore.has(submission);
    const isDue = rescore || lacksResult(state, submission, round);
    if (!isDue || isBarred(state, submission)) continue;

    const stages = round.policy.stages.filter(({ role }) => !rescore || role !== "screener");
    const evaluation = { submission, round, stages, seats: new Map(), open: true };
    submission.evaluations.push(evaluation);
    submission.missedUpgrade = false;
    state.agenda.add(evaluation);
  }
}

/**
 * New, cut short by our fault, cleared after an upgrade passed it by, or last tried under an
 * upgrade that was then withdrawn.
 */
export function lacksResult(
  { lastPaid }: LedgerState,
  { evaluations, missedUpgrade }: RecordedSubmission,
  { policy }: Round,
): boolean {
  if (evaluations.some((each) => isDecidedOn(each, policy.scale))) return false;
  const latest = evaluations.at(-1);
  if (!latest || !isDecided(latest) || missedUpgrade) return true;
  return (lastPaid.get(latest.round.policy.scale) ?? 0) < latest.round.number;
}

/** Opens an evaluation again if a score that its result rests on has stopped counting. */
export function reconsider(state: LedgerState, evaluation: RecordedEvaluation): void {
  const { consensus, round, seats, stages } = evaluation;
  const stillMatters = [currentRegime(state).policy, latestPolicy(state)].some(
    ({ scale }) => scale === round.policy.scale,
  );
  if (!consensus || consensus.outcome === "no-quorum" || !stillMatters) return;
  const decisive =
    consensus.outcome === "scored"
      ? stages.find(({ role }) => role === "final")?.name
      : consensus.stage;
  const lostAScore = seats
    .get(decisive ?? "")
    ?.some((seat) => !seat.vacated && seatStatus(seat) !== "counted");
  if (!lostAScore) return;
  revive(state, evaluation.submission);
  evaluation.open = true;
  state.agenda.add(evaluation);
}
