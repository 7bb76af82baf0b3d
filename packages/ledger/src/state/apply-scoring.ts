import { sum } from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import { dutyClaim } from "../decisions/duties.js";
import {
  type EvaluationStep,
  evaluationStep,
  reassignmentRecord,
} from "../decisions/evaluation.js";
import { shortId } from "../errors.js";
import type { PolicyStage } from "../records/policy.js";
import type { RecordBody } from "../records/record.js";
import { scoreId, scoreMessage } from "../records/signed.js";
import { findEvaluation, reconsider } from "./evaluations.js";
import {
  type Applying,
  refuse,
  requireEqual,
  requireOpenRound,
  requireSignature,
} from "./refusal.js";
import {
  type RecordedEvaluation,
  latestPolicy,
  type LedgerState,
  type RecordedScore,
  type Seat,
} from "./state.js";

function requireStep(
  state: LedgerState,
  ref: { round: number; submission: string },
): { evaluation: RecordedEvaluation; step: EvaluationStep } {
  const current = requireOpenRound(state);
  const evaluation = findEvaluation(state, ref);
  if (!evaluation.open || !evaluation.round.seedBlock) {
    refuse(state, "OUT_OF_TURN", `submission ${shortId(ref.submission)} is not being scored`);
  }
  return { evaluation, step: evaluationStep(evaluation, current) };
}

function requireDecision(state: LedgerState, body: RecordBody, step: EvaluationStep): void {
  if (step.kind !== "record") refuse(state, "OUT_OF_TURN", `no ${body.type} is due`);
  requireEqual(state, body, step.body);
}

function newSeat({ state, time }: Applying, validator: string): Seat {
  const { deadlineHours } = requireOpenRound(state).policy;
  return { validator, deadline: time + Math.round(deadlineHours * HOUR), scores: [] };
}

export function applyAssignment(applying: Applying, body: RecordBody<"assignment">): void {
  const { evaluation, step } = requireStep(applying.state, body);
  requireDecision(applying.state, body, step);
  const seats = body.validators.map((validator) => newSeat(applying, validator));
  evaluation.seats.set(body.stage, seats);
}

export function applyReassignment(applying: Applying, body: RecordBody<"reassignment">): void {
  const { state, time } = applying;
  const { evaluation, step } = requireStep(state, body);
  if (step.kind === "wait") {
    const overdue = step.seats.find(
      ({ stage, seat }) =>
        stage.name === body.stage && seat.validator === body.from && time > seat.deadline,
    );
    if (!overdue) refuse(state, "OUT_OF_TURN", `${shortId(body.from)} has missed no deadline`);
    requireEqual(state, body, reassignmentRecord(evaluation, requireOpenRound(state), overdue));
  } else {
    requireDecision(state, body, step);
  }
  const seats = evaluation.seats.get(body.stage) ?? [];
  for (const seat of seats) if (seat.validator === body.from) seat.vacated = body.cause;
  if (body.to !== null) seats.push(newSeat(applying, body.to));
}

/** Where a score belongs. */
export interface ScorePlace {
  readonly evaluation: RecordedEvaluation;
  readonly stage: PolicyStage;
  readonly seat: Seat;
}

/**
 * Checks a score as adding it would, and changes nothing. A second, different score is admissible
 * even after its round: it is the proof of a conflict.
 *
 * @throws `LedgerError` with the reason that it would be refused.
 */
export function admissibleScore(state: LedgerState, body: RecordBody<"score">): ScorePlace {
  return placeOf({ state, time: state.time, trustSignatures: [] }, body);
}

function placeOf(applying: Applying, body: RecordBody<"score">): ScorePlace {
  const { state } = applying;
  const { claim } = body;
  const { imageDigest, evidenceHash, result, ...duty } = claim;
  requireSignature(applying, body, scoreMessage(claim), claim.validator);
  if (state.scores.has(scoreId(claim))) refuse(state, "REPEATED", "the score is recorded already");

  const evaluation = findEvaluation(state, claim);
  const stage = evaluation.stages.find(({ name }) => name === claim.stage);
  const seat = evaluation.seats.get(claim.stage)?.find((it) => it.validator === claim.validator);
  const validator = shortId(claim.validator);
  if (!stage || !seat) refuse(state, "NOT_ASSIGNED", `${validator} was not assigned this run`);
  if (seat.vacated) refuse(state, "REPLACED", `${validator} was replaced (${seat.vacated})`);
  if (seat.scores.length > 1) refuse(state, "REPLACED", `${validator} is in conflict already`);
  requireEqual(state, duty, dutyClaim(state, evaluation, stage, claim.validator));
  return { evaluation, stage, seat };
}

export function applyScore(applying: Applying, body: RecordBody<"score">): void {
  const { state } = applying;
  const { evaluation, seat } = placeOf(applying, body);
  const { claim, confirmed, refuted } = body;
  if ((confirmed ?? refuted) !== undefined && !latestPolicy(state).roundRules) {
    refuse(state, "OLD_RULES", "round rules 1 record no regrading");
  }
  const score: RecordedScore = { ...claim, id: scoreId(claim), index: state.length + 1 };
  if (refuted !== undefined) [score.voided, score.refuted] = [refuted, true];
  seat.scores.push(score);
  state.scores.set(score.id, score);
  reconsider(state, evaluation);
}

export function applyConsensus({ state }: Applying, body: RecordBody<"consensus">): void {
  const { evaluation, step } = requireStep(state, body);
  if (step.kind !== "agree") requireDecision(state, body, step);
  else if (
    body.consensus.outcome !== "scored" ||
    !couldAllHaveSolved(body.consensus, step.scores)
  ) {
    refuse(state, "WRONG_DECISION", "its score cannot follow from the validators' totals");
  }
  evaluation.consensus = body.consensus;
  evaluation.open = false;
}

const ROUNDING = 1e-5;

/** The totals alone bound how many problems every validator solved. */
function couldAllHaveSolved(
  { score }: { score: number },
  scores: readonly RecordedScore[],
): boolean {
  const totals = scores.map(({ result }) => result.score);
  const least = sum(totals) - (totals.length - 1);
  return score >= least - ROUNDING && score <= Math.min(...totals) + ROUNDING;
}
