import type { PolicyStage } from "../records/policy.js";
import type { RecordBody } from "../records/record.js";
import type { ScoreClaim } from "../records/signed.js";
import {
  type RecordedEvaluation,
  type LedgerState,
  openRound,
  type Seat,
  type RecordedSubmission,
} from "../state/state.js";
import { evaluationStep, reassignmentRecord } from "./evaluation.js";
import { seedFor } from "./seeds.js";

/** The part of a score that the ledger fixes before the run. */
export type DutyClaim = Omit<ScoreClaim, "imageDigest" | "evidenceHash" | "result">;

/** A run that one validator owes. */
export interface Duty {
  readonly claim: DutyClaim;
  readonly evaluation: RecordedEvaluation;
  readonly submission: RecordedSubmission;
  readonly stage: PolicyStage;
  /** In microseconds since 1970. */
  readonly deadline: number;
}

/** What the score of `validator` for this stage must say of itself. */
export function dutyClaim(
  state: LedgerState,
  evaluation: RecordedEvaluation,
  stage: PolicyStage,
  validator: string,
): DutyClaim {
  const { round, submission } = evaluation;
  return {
    subnet: round.policy.subnet,
    round: round.number,
    submission: submission.id,
    stage: stage.name,
    validator,
    seed: seedFor(state, evaluation, stage, validator),
    policyHash: round.policy.hash,
    terms: stage.terms,
  };
}

function waitingSeats(
  state: LedgerState,
): { evaluation: RecordedEvaluation; stage: PolicyStage; seat: Seat }[] {
  const round = openRound(state);
  return [...state.agenda].flatMap((evaluation) => {
    if (!round || !evaluation.open || !evaluation.round.seedBlock) return [];
    const step = evaluationStep(evaluation, round);
    return step.kind === "wait" ? step.seats.map((place) => ({ evaluation, ...place })) : [];
  });
}

/** Every run that the open round is waiting for. */
export function openDuties(state: LedgerState): Duty[] {
  return waitingSeats(state).map(({ evaluation, stage, seat }) => ({
    claim: dutyClaim(state, evaluation, stage, seat.validator),
    evaluation,
    submission: evaluation.submission,
    stage,
    deadline: seat.deadline,
  }));
}

/** The record that replaces a validator whose deadline has passed at `time`, if there is one. */
export function overdueReassignment(
  state: LedgerState,
  time: number,
): RecordBody<"reassignment"> | undefined {
  const round = openRound(state);
  const overdue = waitingSeats(state).find(({ seat }) => time > seat.deadline);
  return round && overdue && reassignmentRecord(overdue.evaluation, round, overdue);
}
