export type { FileFormat, ProblemOutcome } from "@tallyproof/core";
export * from "./deprecated.js";
export {
  type FinalMedian,
  type IgnoredVote,
  medianConsensus,
  type MedianOptions,
  type MedianResult,
  type PendingMedian,
  type Vote,
  type VoteTally,
} from "./median.js";
export {
  type AgreementInput,
  type AgreementRule,
  type AgreementTally,
  allValidatorsAgree,
  RIDGES_LIVE_AGREEMENT,
  type SolvedAgreement,
} from "./stages/agreement.js";
export {
  type EvaluationSummary,
  summariseEvaluation,
  type ValidatorOutcomes,
} from "./stages/evaluation.js";
export {
  drawProblems,
  type PlanInput,
  type PlannedStage,
  planStages,
  type ProblemDraw,
  type ProblemStage,
  RIDGES_STAGES,
} from "./stages/plan.js";
export {
  type StageJob,
  stageProgress,
  type StageProgress,
  type StageResult,
  type StageRun,
} from "./stages/progress.js";
export { outcomeFromRidgesRun, type RidgesRun } from "./stages/ridges-run.js";
export { chainMaths, type ChainMaths } from "./yuma/chain-maths.js";
export { yumaEpoch, yumaEpochs } from "./yuma/epoch.js";
export { type YumaScenario, yumaScenarioFormat } from "./yuma/scenario.js";
export {
  type EpochInput,
  type EpochResult,
  type EpochState,
  type IgnoredWeights,
  NEW_SUBNET_PARAMS,
  type Rao,
  type SparseRow,
  type YumaParams,
} from "./yuma/types.js";
