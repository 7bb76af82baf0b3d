import type { Transcript } from "@tallyproof/core";
import { checkHarness, type HarnessRunOptions, runHarness } from "@tallyproof/runner";
import type { Context } from "../command.js";

/** How a harness that the user started reaches the tool server and the gateway. */
export interface PracticeFlags {
  readonly listen?: string;
  readonly callbackHost?: string;
  readonly toolPort?: number;
  readonly gatewayPort?: number;
  readonly gatewayToken?: string;
}

// The harness starts before the gateway does, so both must be known beforehand. The port is Ditto's.
export const PRACTICE_PORT = 11436;
export const PRACTICE_TOKEN = "practice";

const LOOPBACK = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** Takes a harness that is already running through the dataset. */
export async function runAtUrl(
  url: string,
  flags: PracticeFlags,
  options: HarnessRunOptions,
  context: Context,
): Promise<Transcript> {
  const { listen: host, callbackHost, gatewayPort = PRACTICE_PORT } = flags;
  await checkHarness(url, { timeoutMs: options.healthTimeoutMs, signal: options.signal });
  const ownHost = callbackHost ?? host ?? "127.0.0.1";
  if (LOOPBACK.test(ownHost) && !LOOPBACK.test(new URL(url).hostname)) {
    const mend = "Pass --listen and --callback-host.";
    context.note(`Warning: a harness on another machine cannot reach the tool server. ${mend}`);
  }

  const token = flags.gatewayToken ?? PRACTICE_TOKEN;
  const gateway = options.gateway && { ...options.gateway, host, port: gatewayPort, token };
  if (gateway) {
    const base = `http://${ownHost}:${gatewayPort}/v1`;
    const key = flags.gatewayToken === undefined ? PRACTICE_TOKEN : "the --gateway-token";
    context.note(
      `The harness finds the model with OPENAI_BASE_URL=${base} and OPENAI_API_KEY=${key}`,
    );
  }
  const toolServer = { host, callbackHost, port: flags.toolPort };
  return runHarness({ ...options, url, gateway, toolServer });
}
