import { onTestFinished } from "vitest";
import { type Gateway, type GatewayOptions, startGateway } from "../src/index.js";
import { post } from "./serve.js";

export interface GatewayClient {
  readonly gateway: Gateway;
  /** Sends one user message, as a submission would. */
  chat(content?: string, fields?: object, signal?: AbortSignal): Promise<Response>;
}

/** Starts an impatient gateway that closes when the test ends. */
export async function gatewayClient(options: GatewayOptions): Promise<GatewayClient> {
  const gateway = await startGateway({ patienceMs: 80, ...options });
  onTestFinished(async () => void (await gateway.close()));
  const url = `${gateway.url}/v1/chat/completions`;
  const headers = { authorization: `Bearer ${gateway.token}` };
  return {
    gateway,
    chat: (content = "Hello", fields = {}, signal) =>
      post(url, { messages: [{ role: "user", content }], ...fields }, { headers, signal }),
  };
}
