export { checkUpstream, type Gateway, type GatewayRecord, startGateway } from "./gateway.js";
export type { ListenOptions } from "./http/server.js";
export {
  DEFAULT_MODEL,
  type EmbeddingOptions,
  type GatewayOptions,
  type ModelBudget,
  type ModelPrices,
  THINKING,
  type Thinking,
} from "./options.js";
