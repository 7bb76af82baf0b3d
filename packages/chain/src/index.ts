export type { DroppedWeight, SetWeightsPayload } from "@tallyproof/incentive";
export type {
  AuditReport,
  Block,
  ChainSnapshot,
  FolderAudit,
  LedgerState,
  Neuron,
  SubmissionClaim,
} from "@tallyproof/ledger";
export type { ChainSigner } from "./calls/extrinsic.js";
export type { TransactOptions } from "./calls/transact.js";
export { ChainRefusal } from "./errors.js";
export { type Anchor, anchorHead, readAnchors } from "./ledger/anchors.js";
export {
  auditOnChain,
  type ChainAudit,
  type ChainAuditOptions,
  type ChainCursor,
} from "./ledger/audit-on-chain.js";
export type { ValidatorWeights } from "./ledger/compare-weights.js";
export { type NodeChain, nodeChain } from "./ledger/node-chain.js";
export { type RoundWeights, weightsToSend } from "./ledger/request.js";
export { type ChainStanding, standingOnChain } from "./ledger/standing.js";
export { connectNode, type NodeOptions, type SubtensorNode } from "./node/node.js";
export {
  type ChainCommitment,
  readCommitment,
  readCommitments,
  setCommitment,
} from "./subnet/commitments.js";
export { readHyperparameters, type SubnetHyperparameters } from "./subnet/hyperparameters.js";
export {
  type Metagraph,
  type MetagraphNeuron,
  readMetagraph,
  readWeights,
  type StoredRow,
} from "./subnet/metagraph.js";
export type { SubnetQuery } from "./subnet/place.js";
export { planWeights, type WeightsPlan, type WeightsRequest } from "./weights/plan.js";
export { awaitReveal, checkReveal, type RevealOutcome } from "./weights/reveal.js";
export {
  type ReadyPlan,
  type SendOptions,
  sendWeights,
  type SentWeights,
  type WeightsCommit,
} from "./weights/send.js";
