import { isDecided, isDecidedOn } from "../decisions/standing.js";
import { pendingUpgrade } from "../decisions/weights.js";
import { short } from "../errors.js";
import { refuse } from "./refusal.js";
import { seatStatus } from "./seats.js";
import {
  banOf,
  currentRegime,
  type Evaluation,
  heldAsCopy,
  type LedgerState,
  latestPolicy,
  type Round,
  type Submission,
} from "./state.js";

export function findEvaluation(
  state: LedgerState,
  { round, submission }: { round: number; submission: string },
): Evaluation {
  const { evaluations = [] } = state.submissions.get(submission) ?? {};
  return (
    evaluations.find((evaluation) => evaluation.round.number === round) ??
    refuse(state, "NOT_FOUND", `round ${round} did not evaluate submission ${short(submission)}`)
  );
}

/** Begins an evaluation of each submission that needs one, as `round` opens. */
export function beginEvaluations(state: LedgerState, round: Round): void {
  const coldkeys = new Map(round.chain.neurons.map(({ hotkey, coldkey }) => [hotkey, coldkey]));
  const paidScales = new Set(state.rounds.map(({ closed }) => closed?.regime.policy.scale));
  const toRescore = new Set(pendingUpgrade(state, round)?.unscored);

  for (const submission of state.submissions.values()) {
    const coldkey = coldkeys.get(submission.hotkey);
    if (coldkey === undefined) continue;
    if (submission.evaluations.length === 0) submission.owner = coldkey;
    const rescore = toRescore.has(submission);
    const barred = banOf(state, submission) !== undefined || heldAsCopy(submission);
    if (barred || !(rescore || lacksResult(submission, round, paidScales))) continue;

    const stages = round.policy.stages.filter(({ role }) => !rescore || role !== "screener");
    const evaluation = { submission, round, stages, seats: new Map(), open: true };
    submission.evaluations.push(evaluation);
    state.agenda.add(evaluation);
  }
}

/** New, cut short by our fault, or scored only under an upgrade that was then withdrawn. */
function lacksResult(
  { evaluations }: Submission,
  { policy }: Round,
  paidScales: ReadonlySet<string | undefined>,
): boolean {
  if (evaluations.some((each) => isDecidedOn(each, policy.scale))) return false;
  const latest = evaluations.at(-1);
  if (!latest || !isDecided(latest)) return true;
  return latest.consensus !== undefined && !paidScales.has(latest.round.policy.scale);
}

/** Opens an evaluation again if a score that its result rests on has stopped counting. */
export function reconsider(state: LedgerState, evaluation: Evaluation, stage: string): void {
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
    .get(stage)
    ?.some((seat) => !seat.vacated && seatStatus(seat) !== "counted");
  if (stage !== decisive || !lostAScore) return;
  evaluation.open = true;
  state.agenda.add(evaluation);
}
