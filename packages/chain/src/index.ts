export type { ChainSigner } from "./calls/extrinsic.js";
export type { TransactOptions } from "./calls/transact.js";
export { ChainRefusal } from "./errors.js";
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
  type SendOptions,
  sendWeights,
  type SentWeights,
  type WeightsCommit,
} from "./weights/send.js";
