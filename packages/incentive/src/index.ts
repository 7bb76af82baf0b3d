export type { YumaParams } from "@tallyproof/consensus";
export type { JsonObject, RunSize } from "@tallyproof/core";
export { type Burn, burnRefusal, type SubnetKeys, withBurn } from "./burn.js";
export { commitHash, type Commitment, encodeWeightsCall } from "./chain/call-data.js";
export {
  type ChainError,
  type ChainVerdict,
  checkSetWeights,
  type SignerState,
  type SubnetState,
  type WeightsCall,
} from "./chain/checks.js";
export { type LimitedWeights, limitWeights, type WeightLimits } from "./chain/limits.js";
export {
  type DroppedWeight,
  type PayloadResult,
  type PayloadTarget,
  type SetWeightsPayload,
  weightsPayload,
} from "./chain/payload.js";
export { toU16, type U16Options, type U16Weights } from "./chain/u16.js";
export {
  type IncentiveConfig,
  MECHANISM_NAMES,
  mechanismFromConfig,
  type MechanismName,
} from "./config.js";
export * from "./deprecated.js";
export type { Entry } from "./entry.js";
export { type CrownTarget, explainMiner, type MinerExplanation } from "./explain-miner.js";
export type { CrownParams } from "./king/crown-params.js";
export { kingOfTheHill2 } from "./king/king-of-the-hill-2.js";
export { kingOfTheHill } from "./king/king-of-the-hill.js";
export { DITTO_AUGUST, DITTO_JULY, type KingParams } from "./king/params.js";
export {
  type Award,
  type Decision,
  defineMechanism,
  type EntryField,
  type Mechanism,
  type MechanismDefinition,
  type WeighContext,
} from "./mechanism.js";
export { similarityFactor } from "./redteam/factors.js";
export { REDTEAM_LIVE, type RedTeamParams } from "./redteam/params.js";
export { redTeamSoftmax } from "./redteam/redteam-softmax.js";
export { type Approval, type Leader, ridgesApproval, type Standing } from "./ridges/approval.js";
export type { RidgesParams } from "./ridges/params.js";
export { ridgesRewards } from "./ridges/ridges-rewards.js";
export {
  type ChallengeModel,
  type ChallengeOdds,
  simulateChallenge,
} from "./simulation/challenges.js";
export {
  simulateDishonestValidator,
  type ValidatorGain,
  type ValidatorModel,
} from "./simulation/dishonest-validator.js";
export {
  MINER_STRATEGIES,
  type MinerStrategy,
  simulateStrategy,
  type StrategyGain,
} from "./simulation/strategies.js";
export {
  type CrownChallenge,
  exclude,
  type Exclusion,
  type Payout,
  type Reason,
  type Warning,
  type Weighing,
} from "./weighing.js";
