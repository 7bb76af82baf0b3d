import type { PolicyStage } from "../records/policy.js";
import type { RecordBody } from "../records/record.js";
import {
  type RecordedEvaluation,
  type LedgerState,
  precedes,
  type RecordedScore,
  type Round,
  type RecordedSubmission,
} from "../state/state.js";
import { closeRound } from "./closing.js";
import { evaluationStep } from "./evaluation.js";
import { dueHold } from "./holds.js";
import { sealRecord } from "./sealing.js";

/** What a round needs next. A `record` follows from the ledger alone; the rest need the world. */
export type Step =
  | { readonly kind: "record"; readonly body: RecordBody }
  | {
      readonly kind: "build";
      readonly submission: RecordedSubmission;
      readonly evaluation: RecordedEvaluation;
    }
  | { readonly kind: "fingerprint"; readonly submission: RecordedSubmission }
  | {
      readonly kind: "compare";
      readonly submission: RecordedSubmission;
      readonly stage: "first" | "second";
    }
  | { readonly kind: "seed"; readonly blockNumber: number }
  | {
      readonly kind: "agree";
      readonly evaluation: RecordedEvaluation;
      readonly stage: PolicyStage;
      readonly scores: readonly RecordedScore[];
    }
  /** Validators owe scores. See `openDuties`. */
  | { readonly kind: "wait" };

/**
 * Decides the next step of the open round. Whoever keeps the ledger does the step, adds its record
 * and asks again, so a round resumes from any point with no other memory.
 *
 * @param time When the next record will be written, in microseconds since 1970.
 */
export function nextStep(state: LedgerState, round: Round, time: number): Step {
  return (
    preparationStep(state, round, time) ?? scoringStep(state, round) ?? closingStep(state, round)
  );
}

/** Builds, first comparisons and the seed: all that comes before any validator is called. */
export function preparationStep(state: LedgerState, round: Round, time: number): Step | undefined {
  if (round.seedBlock || round.abandoned !== undefined) return undefined;
  if (round.seal) return { kind: "seed", blockNumber: round.seal.seedBlock };

  const fresh = [...state.agenda].filter((each) => each.open && each.round === round);
  const unbuilt = fresh.find(({ build }) => !build);
  if (unbuilt) return { kind: "build", submission: unbuilt.submission, evaluation: unbuilt };
  const [stale] = round.staleFingerprints;
  if (stale) return { kind: "fingerprint", submission: stale };
  const unchecked = fresh.find(({ submission }) => awaitsComparison(submission, "first"));
  if (unchecked) return { kind: "compare", submission: unchecked.submission, stage: "first" };
  if (fresh.length === 0) return undefined;
  return { kind: "record", body: sealRecord(round, time) };
}

function scoringStep(state: LedgerState, round: Round): Step | undefined {
  let waiting = false;
  for (const evaluation of state.agenda) {
    if (!evaluation.open) continue;
    const step = evaluationStep(evaluation, round);
    if (step.kind === "record") return step;
    if (step.kind === "agree") return { ...step, evaluation };
    waiting = true;
  }
  return waiting ? { kind: "wait" } : undefined;
}

function closingStep(state: LedgerState, round: Round): Step {
  const submission = nextForSecondComparison(state);
  if (submission) return { kind: "compare", submission, stage: "second" };
  const closing = closeRound(state, round);
  return { kind: "record", body: dueHold(state, closing) ?? closing.body };
}

/** The earliest scored submission that the second comparison has not seen. */
export function nextForSecondComparison({ agenda }: LedgerState): RecordedSubmission | undefined {
  let earliest: RecordedSubmission | undefined;
  for (const { submission, consensus } of agenda) {
    const isDue = consensus?.outcome === "scored" && awaitsComparison(submission, "second");
    if (isDue && (!earliest || precedes(submission, earliest))) earliest = submission;
  }
  return earliest;
}

function awaitsComparison(submission: RecordedSubmission, stage: "first" | "second"): boolean {
  return !submission.reinstated && !submission.findings[stage];
}
