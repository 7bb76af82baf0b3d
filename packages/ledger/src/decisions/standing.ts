import { medianConsensus } from "@tallyproof/consensus";
import { median as medianOf } from "@tallyproof/core";
import { scoresInRole } from "../state/seats.js";
import type { RecordedEvaluation, RecordedSubmission, Round } from "../state/state.js";

/** What an evaluation's counted scores come to. */
export interface Standing {
  readonly score: number;
  /** The standard error of one run. */
  readonly error?: number;
  /** The standard error between the validators. */
  readonly spread?: number;
  /** The median over the validators, so that no one of them can make an agent look cheap. */
  readonly costUsd?: number;
  readonly runTimeMs?: number;
}

/**
 * The standing that an evaluation gives, if it was scored. A median follows the scores that still
 * count, so voiding one shows at once, before its replacement is in.
 *
 * @param struck Ids of further scores to leave out.
 */
export function standingOf(
  evaluation: RecordedEvaluation,
  struck?: ReadonlySet<string>,
): Standing | undefined {
  const { consensus, round } = evaluation;
  if (consensus?.outcome !== "scored") return undefined;
  const votes = scoresInRole(evaluation, "final")
    .filter(({ id }) => !struck?.has(id))
    .map(({ validator, result }) => ({ validator, ...result }));
  const median = medianConsensus(votes, { quorum: 1 });
  if (median.status === "pending") return undefined;

  const typical = (field: "costUsd" | "runTimeMs"): number | undefined => {
    const known = median.counted.flatMap((vote) => vote[field] ?? []);
    return known.length > 0 ? medianOf(known) : undefined;
  };
  const effort = { costUsd: typical("costUsd"), runTimeMs: typical("runTimeMs") };
  if (round.policy.challenge.consensus !== "median") return { score: consensus.score, ...effort };
  const { score, spread } = median;
  // Any validator can aim for the middle score, so version 2 takes the middle of the errors too.
  const errors = median.counted.map(({ standardError = 0 }) => standardError).sort((a, b) => a - b);
  const middle = errors[(errors.length - 1) >> 1];
  const error = round.policy.roundRules ? middle : median.median.standardError;
  return { score, error, spread, ...effort };
}

/** The score with which a submission is weighed on a scale, if it has one. */
export function scoreOn(submission: RecordedSubmission, scale: string): number | undefined {
  const evaluation = submission.evaluations.findLast((each) => isDecidedOn(each, scale));
  return evaluation && standingOf(evaluation)?.score;
}

/** Whether an evaluation reached a result for which the submission answers. */
export function isDecided({ build, consensus }: RecordedEvaluation): boolean {
  return (
    build?.status === "failed" || (consensus !== undefined && consensus.outcome !== "no-quorum")
  );
}

/** Whether an evaluation ended with no result through our fault, so that it is tried again. */
export function isPutOff({ build, consensus }: RecordedEvaluation): boolean {
  return build?.status === "deferred" || consensus?.outcome === "no-quorum";
}

const FULL_TRIES = 2;

/**
 * Whether a submission was put off twice before `round`, on the same terms. Its miner or one
 * validator may be causing that, so under round rules 2 neither is waited for any longer.
 */
export function isStalling(
  { evaluations }: RecordedSubmission,
  { number, policy }: Round,
): boolean {
  const tries = evaluations.filter(
    ({ round }) => round.number < number && round.policy.scale === policy.scale,
  );
  return policy.roundRules !== undefined && tries.filter(isPutOff).length >= FULL_TRIES;
}

/** Whether an evaluation was decided under a policy of this scale. */
export function isDecidedOn(evaluation: RecordedEvaluation, scale: string): boolean {
  return evaluation.round.policy.scale === scale && isDecided(evaluation);
}

/** Whether the submission is through the originality check. */
export function isOriginal({ findings, reinstated }: RecordedSubmission): boolean {
  return reinstated || findings.second?.verdict === "passed";
}

/** The submission's latest evaluation that gave a score: on `scale` if one did, or else on any. */
export function lastScored(
  { evaluations }: RecordedSubmission,
  scale?: string,
): RecordedEvaluation | undefined {
  const scored = evaluations.filter(({ consensus }) => consensus?.outcome === "scored");
  return scored.findLast(({ round }) => round.policy.scale === scale) ?? scored.at(-1);
}
