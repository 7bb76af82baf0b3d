import type { PolicyStage } from "../records/policy.js";
import type { RecordedEvaluation, RecordedScore, Seat } from "./state.js";

/** Where one validator stands in one stage. */
export type SeatStatus = "waiting" | "counted" | "deadline" | "conflict" | "voided";

/** Whether the seat's score counts, and why not. */
export function seatStatus({ scores, vacated }: Seat): SeatStatus {
  const [score, second] = scores;
  if (second) return "conflict";
  if (!score) return vacated ?? "waiting";
  return score.voided === undefined ? "counted" : "voided";
}

/** The scores that count in the evaluation's stage with this name: one for each validator. */
export function countedScores(evaluation: RecordedEvaluation, stage: string): RecordedScore[] {
  const seats = evaluation.seats.get(stage) ?? [];
  return seats.flatMap((seat) => (seatStatus(seat) === "counted" ? seat.scores : []));
}

/** The counted scores of the stage that has this role. */
export function scoresInRole(
  evaluation: RecordedEvaluation,
  role: Exclude<PolicyStage["role"], "screener">,
): RecordedScore[] {
  const stage = evaluation.stages.find((candidate) => candidate.role === role);
  return stage ? countedScores(evaluation, stage.name) : [];
}
