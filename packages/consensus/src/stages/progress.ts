import { checkNumber, groupBy, InputError, type ProblemOutcome } from "@tallyproof/core";
import { type Agreement, allValidatorsAgree } from "./agreement.js";
import { checkDistinct, isVoid } from "./evaluation.js";
import type { PlannedStage } from "./plan.js";

/** One try at one problem. Record every try, faults included. */
export interface StageRun {
  readonly stage: string;
  readonly validator: string;
  readonly outcome: ProblemOutcome;
}

/** A problem that a validator still has to run. */
export interface StageJob {
  readonly stage: string;
  readonly validator: string;
  readonly problemId: string;
  /** How often it ran into a fault of the infrastructure, so that the caller can bound retries. */
  readonly faults: number;
}

/** How far one stage has come. */
export interface StageResult {
  readonly name: string;
  /** `failed` as soon as the threshold is out of reach, even with problems left. */
  readonly status: "pending" | "passed" | "failed";
  readonly passAt: number;
  readonly problems: number;
  readonly agreement: Agreement;
}

/** Where an agent stands. `stages` holds those that it has reached. */
export type StageProgress = { readonly stages: readonly StageResult[] } & (
  | { readonly status: "pending"; readonly stage: string; readonly jobs: readonly StageJob[] }
  | {
      readonly status: "eliminated";
      readonly stage: string;
      /** `threshold-out-of-reach` is an early stop. */
      readonly reason: "below-threshold" | "threshold-out-of-reach";
    }
  | { readonly status: "scored"; readonly score: number }
);

/**
 * The stages as a state machine with no state of its own: from a plan and the runs so far, in any
 * order, it says what to run next or how the agent ended. To resume, call it with the saved runs.
 *
 * @throws {@link InputError} `UNKNOWN_STAGE`, or as {@link allValidatorsAgree} does.
 */
export function stageProgress(
  plan: readonly PlannedStage[],
  runs: readonly StageRun[],
): StageProgress {
  const runsByStage = groupBy(runs, (run) => run.stage);
  checkStageNames(plan, runsByStage.keys());
  const stages: StageResult[] = [];
  let score = 0;
  for (const stage of plan) {
    const { name, passAt, problemIds, validators } = stage;
    checkNumber(`passAt of stage ${name}`, passAt, { min: 0, max: 1 });
    const own = runsByStage.get(name) ?? [];
    const evaluations = own.map(({ validator, outcome }) => ({ validator, outcomes: [outcome] }));
    const agreement = allValidatorsAgree({ problemIds, validators, evaluations });
    const facts = { name, passAt, problems: problemIds.length, agreement };

    if (agreement.upperBound < passAt) {
      stages.push({ ...facts, status: "failed" });
      const reason = agreement.status === "final" ? "below-threshold" : "threshold-out-of-reach";
      return { status: "eliminated", stage: name, reason, stages };
    }
    if (agreement.status !== "final") {
      stages.push({ ...facts, status: "pending" });
      return { status: "pending", stage: name, jobs: jobsOf(stage, agreement, own), stages };
    }
    stages.push({ ...facts, status: "passed" });
    score = agreement.score;
  }
  return { status: "scored", score, stages };
}

function checkStageNames(plan: readonly PlannedStage[], used: Iterable<string>): void {
  const names = plan.map(({ name }) => name);
  checkDistinct("The plan", names);
  for (const name of used) {
    if (names.includes(name)) continue;
    throw new InputError(
      "UNKNOWN_STAGE",
      `A run is of stage ${JSON.stringify(name)}, and the plan has ${names.join(", ")}. Pass the plan that the runs were made under.`,
    );
  }
}

/** Problem by problem, so that all validators advance together. */
function jobsOf(stage: PlannedStage, agreement: Agreement, runs: readonly StageRun[]): StageJob[] {
  const faulted = groupBy(
    runs.filter((run) => isVoid(run.outcome)),
    (run) => run.outcome.problemId,
  );
  return stage.problemIds.flatMap((problemId) =>
    agreement.evaluations
      .filter(({ open }) => open.includes(problemId))
      .map(({ validator }) => {
        const faults = faulted.get(problemId)?.filter((run) => run.validator === validator);
        return { stage: stage.name, validator, problemId, faults: faults?.length ?? 0 };
      }),
  );
}
