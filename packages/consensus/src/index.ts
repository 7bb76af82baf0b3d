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
  type Agreement,
  type AgreementInput,
  type AgreementRule,
  type AgreementTally,
  allValidatorsAgree,
  RIDGES_LIVE_AGREEMENT,
} from "./stages/agreement.js";
export {
  type Evaluation,
  type EvaluationSummary,
  summariseEvaluation,
} from "./stages/evaluation.js";
export {
  drawProblems,
  type PlanInput,
  type PlannedStage,
  planStages,
  type ProblemDraw,
  RIDGES_STAGES,
  type Stage,
  stagesSchema,
} from "./stages/plan.js";
export {
  type StageJob,
  type StageProgress,
  stageProgress,
  type StageResult,
  type StageRun,
} from "./stages/progress.js";
export { outcomeFromRidgesRun, type RidgesRun } from "./stages/ridges-run.js";
export { type ChainMaths, chainMaths } from "./yuma/chain-maths.js";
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
