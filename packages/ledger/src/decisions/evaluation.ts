import { medianConsensus } from "@tallyproof/consensus";
import { passMark, type StageStanding, walkStages } from "@tallyproof/consensus/internal";
import type { PolicyStage } from "../records/policy.js";
import type { Consensus, RecordBody, StageRef } from "../records/record.js";
import { countedScores, seatStatus } from "../state/seats.js";
import type { RecordedEvaluation, RecordedScore, Round, Seat } from "../state/state.js";
import { validatorsInLine } from "./seeds.js";
import { isStalling } from "./standing.js";

/** What an open evaluation needs next. */
export type EvaluationStep =
  | {
      readonly kind: "record";
      readonly body: RecordBody<"assignment" | "reassignment" | "consensus">;
    }
  /** The score depends on evidence that the ledger does not hold, so the challenge must give it. */
  | {
      readonly kind: "agree";
      readonly stage: PolicyStage;
      readonly scores: readonly RecordedScore[];
    }
  | { readonly kind: "wait"; readonly seats: readonly { stage: PolicyStage; seat: Seat }[] };

function refOf({ round, submission }: RecordedEvaluation, stage: PolicyStage): StageRef {
  return { round: round.number, submission: submission.id, stage: stage.name };
}

/** The record that ends an evaluation. */
export function consensusRecord(
  { round, submission }: RecordedEvaluation,
  consensus: Consensus,
): RecordBody<"consensus"> {
  return { type: "consensus", round: round.number, submission: submission.id, consensus };
}

/** The record that gives a seat to the next validator in line under the open round's policy. */
export function reassignmentRecord(
  evaluation: RecordedEvaluation,
  current: Round,
  { stage, seat }: { stage: PolicyStage; seat: Seat },
): RecordBody<"reassignment"> {
  const [to = null] = validatorsInLine(evaluation, stage, current.policy.validators);
  const status = seatStatus(seat);
  const cause = status === "conflict" || status === "voided" ? status : "deadline";
  return { type: "reassignment", ...refOf(evaluation, stage), from: seat.validator, to, cause };
}

/** Decides the next step of an evaluation that is built and has its seed block. */
export function evaluationStep(evaluation: RecordedEvaluation, current: Round): EvaluationStep {
  const end = (consensus: Consensus): EvaluationStep => ({
    kind: "record",
    body: consensusRecord(evaluation, consensus),
  });

  const walk = walkStages(scoredStages(evaluation), ({ stage }): StageStanding<EvaluationStep> => {
    const isFinal = stage.role === "final";
    const beside = isFinal ? evaluation.stages.filter(({ role }) => role === "behaviour") : [];
    const unfinished = staffingStep(evaluation, current, [stage, ...beside]);
    if (unfinished) return { waitsFor: unfinished };

    const scores = countedScores(evaluation, stage.name);
    const votes = scores.map(({ validator, result }) => ({ validator, score: result.score }));
    const median = medianConsensus(votes, { quorum: quorumOf(evaluation, stage) });
    if (median.status === "pending")
      return { waitsFor: end({ outcome: "no-quorum", stage: stage.name }) };
    const byMedian = !isFinal || evaluation.round.policy.challenge.consensus === "median";
    return byMedian ? { score: median.score } : { waitsFor: { kind: "agree", stage, scores } };
  });
  if (walk.status === "pending") return walk.waitsFor;
  const { score } = walk;
  if (walk.status === "scored") return end({ outcome: "scored", score });
  return end({ outcome: "screened-out", stage: walk.stage.stage.name, score });
}

/** The least score that passes a stage in a round. */
export function markOf(stage: PolicyStage, { leaderScore }: Round): number {
  const { problems } = stage.terms;
  return passMark(
    { ...stage, problems: typeof problems === "number" && problems >= 1 ? problems : undefined },
    leaderScore,
  );
}

/** In the order of running. Once the final stage has begun, the screeners have done their job. */
function scoredStages({
  stages,
  seats,
  round,
}: RecordedEvaluation): { stage: PolicyStage; passAt: number }[] {
  const final = stages.filter(({ role }) => role === "final");
  const hasBegun = final.some(({ name }) => seats.has(name));
  const screeners = hasBegun ? [] : stages.filter(({ role }) => role === "screener");
  return [...screeners, ...final].map((stage) => ({ stage, passAt: markOf(stage, round) }));
}

/**
 * Every assigned validator is needed, but a majority upholds a score that once had them all. Under
 * round rules 2 it also stands in for liars whom nobody is left to replace, and for a third try.
 */
function quorumOf(
  { consensus, round, seats, submission }: RecordedEvaluation,
  { name, validators }: PolicyStage,
): number {
  const majority = Math.floor(validators / 2) + 1;
  if (consensus?.outcome === "scored" || isStalling(submission, round)) return majority;
  if (!round.policy.roundRules) return validators;
  const liars = (seats.get(name) ?? []).filter(({ scores }) => scores.some(({ voided }) => voided));
  return Math.max(majority, validators - liars.length);
}

function staffingStep(
  evaluation: RecordedEvaluation,
  current: Round,
  stages: readonly PolicyStage[],
): EvaluationStep | undefined {
  const unassigned = stages.find(({ name }) => !evaluation.seats.has(name));
  if (unassigned) {
    const inLine = validatorsInLine(evaluation, unassigned, current.policy.validators);
    const validators = inLine.slice(0, unassigned.validators);
    const body = { type: "assignment", ...refOf(evaluation, unassigned), validators } as const;
    return { kind: "record", body };
  }
  const unfilled = stages.flatMap((stage) =>
    (evaluation.seats.get(stage.name) ?? [])
      .filter((seat) => !seat.vacated && seatStatus(seat) !== "counted")
      .map((seat) => ({ stage, seat })),
  );
  const struck = unfilled.find(({ seat }) => seatStatus(seat) !== "waiting");
  if (struck) return { kind: "record", body: reassignmentRecord(evaluation, current, struck) };
  return unfilled.length > 0 ? { kind: "wait", seats: unfilled } : undefined;
}
