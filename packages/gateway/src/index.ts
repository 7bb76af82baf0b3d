export type { Fault, JsonObject, ModelUsage } from "@tallyproof/core";
export { checkUpstream } from "./check-upstream.js";
export { type Gateway, type GatewayRecord, startGateway } from "./gateway.js";
export type { Handler, ListenOptions } from "./http/server.js";
export {
  DEFAULT_MODEL,
  type EmbeddingOptions,
  type GatewayOptions,
  type ModelBudget,
  type ModelPrices,
  THINKING,
  type Thinking,
} from "./options.js";
