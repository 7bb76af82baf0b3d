import { medianConsensus } from "@tallyproof/consensus";
import type { Stage } from "../records/policy.js";
import type { Consensus, RecordBody, StageRef } from "../records/record.js";
import { countedScores, seatStatus } from "../state/seats.js";
import type { Evaluation, RecordedScore, Round, Seat } from "../state/state.js";
import { validatorsInLine } from "./seeds.js";

/** What an open evaluation needs next. */
export type EvaluationStep =
  | {
      readonly kind: "record";
      readonly body: RecordBody<"assignment" | "reassignment" | "consensus">;
    }
  /** The score depends on evidence that the ledger does not hold, so the challenge must give it. */
  | { readonly kind: "agree"; readonly stage: Stage; readonly scores: readonly RecordedScore[] }
  | { readonly kind: "wait"; readonly seats: readonly { stage: Stage; seat: Seat }[] };

function refOf({ round, submission }: Evaluation, stage: Stage): StageRef {
  return { round: round.number, submission: submission.id, stage: stage.name };
}

/** The record that ends an evaluation. */
export function consensusRecord(
  { round, submission }: Evaluation,
  consensus: Consensus,
): RecordBody<"consensus"> {
  return { type: "consensus", round: round.number, submission: submission.id, consensus };
}

/** The record that gives a seat to the next validator in line under the open round's policy. */
export function reassignmentRecord(
  evaluation: Evaluation,
  current: Round,
  { stage, seat }: { stage: Stage; seat: Seat },
): RecordBody<"reassignment"> {
  const [to = null] = validatorsInLine(evaluation, stage, current.policy.validators);
  const status = seatStatus(seat);
  const cause = status === "conflict" || status === "voided" ? status : "deadline";
  return { type: "reassignment", ...refOf(evaluation, stage), from: seat.validator, to, cause };
}

/** Decides the next step of an evaluation that is built and has its seed block. */
export function evaluationStep(evaluation: Evaluation, current: Round): EvaluationStep {
  const end = (consensus: Consensus): EvaluationStep => ({
    kind: "record",
    body: consensusRecord(evaluation, consensus),
  });

  for (const group of stageGroups(evaluation)) {
    const unfinished = staffingStep(evaluation, current, group);
    if (unfinished) return unfinished;

    const [stage] = group;
    const scores = countedScores(evaluation, stage.name);
    const votes = scores.map(({ validator, result }) => ({ validator, score: result.score }));
    const median = medianConsensus(votes, { quorum: quorumOf(evaluation, stage) });
    if (median.status === "pending") return end({ outcome: "no-quorum", stage: stage.name });
    if (stage.role === "final") {
      const byMedian = evaluation.round.policy.challenge.consensus === "median";
      if (!byMedian) return { kind: "agree", stage, scores };
      return end({ outcome: "scored", score: median.score });
    }
    if (median.score < (stage.passAt ?? 0)) {
      return end({ outcome: "screened-out", stage: stage.name, score: median.score });
    }
  }
  throw new Error("A policy always has a final stage.");
}

/** The stages in the order of running. The first of each group is the one that decides. */
function stageGroups({ stages, seats }: Evaluation): [Stage, ...Stage[]][] {
  const inRole = (role: Stage["role"]): Stage[] => stages.filter((stage) => stage.role === role);
  return inRole("final").flatMap((final): [Stage, ...Stage[]][] => {
    // Once the final stage has begun, the screeners have done their job.
    const screeners = seats.has(final.name) ? [] : inRole("screener");
    return [...screeners.map((stage): [Stage] => [stage]), [final, ...inRole("behaviour")]];
  });
}

/**
 * Every assigned validator is needed, but a majority upholds a score that once had them all. Under
 * round rules 2 it also stands in for liars whom nobody is left to replace.
 */
function quorumOf({ consensus, round, seats }: Evaluation, { name, validators }: Stage): number {
  const majority = Math.floor(validators / 2) + 1;
  if (consensus?.outcome === "scored") return majority;
  if (!round.policy.roundRules) return validators;
  const liars = (seats.get(name) ?? []).filter(({ scores }) => scores.some(({ voided }) => voided));
  return Math.max(majority, validators - liars.length);
}

function staffingStep(
  evaluation: Evaluation,
  current: Round,
  stages: readonly Stage[],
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
