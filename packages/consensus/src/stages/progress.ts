import { InputError, type ProblemOutcome } from "@tallyproof/core";
import { checkKind, checkNumber, groupBy } from "@tallyproof/core/internal";
import { checkObjects } from "../arguments.js";
import { type SolvedAgreement, allValidatorsAgree } from "./agreement.js";
import { checkDistinct, isVoid } from "./evaluation.js";
import type { PlannedStage } from "./plan.js";
import { type StageStanding, walkStages } from "./walk.js";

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
  readonly agreement: SolvedAgreement;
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

const LAST_STATUS = { pending: "pending", eliminated: "failed", scored: "passed" } as const;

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
  const planned = checkObjects("plan", plan);
  const runsByStage = groupBy(checkObjects("runs", runs), (run) => run.stage);
  checkStageNames(planned, runsByStage.keys());
  const reached: Omit<StageResult, "status">[] = [];
  const walk = walkStages(planned, (stage): StageStanding<StageJob[]> => {
    const { name, passAt, problemIds, validators } = stage;
    checkNumber(`passAt of stage ${name}`, passAt, { min: 0, max: 1 });
    const own = runsByStage.get(name) ?? [];
    const evaluations = own.map(({ validator, outcome }) => ({ validator, outcomes: [outcome] }));
    const agreement = allValidatorsAgree({ problemIds, validators, evaluations });
    reached.push({ name, passAt, problems: problemIds.length, agreement });
    if (agreement.status === "final") return { score: agreement.score };
    return { waitsFor: jobsOf(stage, agreement, own), upperBound: agreement.upperBound };
  });

  const stage = walk.stage.name;
  const stages = reached.map((it): StageResult => ({
    ...it,
    status: it.name === stage ? LAST_STATUS[walk.status] : "passed",
  }));
  if (walk.status === "scored") return { status: "scored", score: walk.score, stages };
  if (walk.status === "pending") return { status: "pending", stage, jobs: walk.waitsFor, stages };
  const reason = walk.early ? "threshold-out-of-reach" : "below-threshold";
  return { status: "eliminated", stage, reason, stages };
}

function checkStageNames(plan: readonly PlannedStage[], used: Iterable<string>): void {
  const names = plan.map(({ name }) => name);
  checkDistinct("The plan", names);
  for (const name of used) {
    if (names.includes(name)) continue;
    throw new InputError(
      "UNKNOWN_STAGE",
      `A run is of stage ${JSON.stringify(checkKind("A run's stage", name, "text"))}, and the plan has ${names.join(", ")}. Pass the plan that the runs were made under.`,
    );
  }
}

/** Problem by problem, so that all validators advance together. */
function jobsOf(
  stage: PlannedStage,
  agreement: SolvedAgreement,
  runs: readonly StageRun[],
): StageJob[] {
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
