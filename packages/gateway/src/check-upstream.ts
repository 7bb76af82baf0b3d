import { setTimeout as sleep } from "node:timers/promises";
import { InfrastructureError } from "@tallyproof/core";
import { MAX_WAIT_MS } from "./exchange.js";
import { type GatewayOptions, gatewaySettings } from "./options.js";
import { type Diagnosis, Prober } from "./prober.js";

/**
 * Asks the upstream as a run will, so that what it lacks shows before a long build: the model, the
 * switch for thinking, tool calls, the promised context, and a named embedding model of the right
 * size. It costs about `contextTokens` of prompt.
 *
 * @throws {@link InfrastructureError} `UPSTREAM_DOWN`, with the mend.
 */
export async function checkUpstream(options: GatewayOptions): Promise<void> {
  const settings = gatewaySettings(options);
  const { signal } = options;
  const prober = new Prober(settings, settings.timeoutMs, signal);
  async function check(ask: () => Promise<Diagnosis>, tries = 3): Promise<void> {
    const failure = await ask();
    signal?.throwIfAborted();
    if (!failure) return;
    const { retryAfterMs = Infinity, detail } = failure;
    if (tries === 1 || retryAfterMs > MAX_WAIT_MS) {
      throw new InfrastructureError("UPSTREAM_DOWN", `The model upstream ${detail}`);
    }
    await sleep(retryAfterMs, undefined, { signal }).catch(() => undefined);
    await check(ask, tries - 1);
  }
  await check(() => prober.probe(settings.tools ? "tools" : "chat"));
  await check(() => prober.measure());
  if (settings.embeddingChoice === "named") await check(() => prober.probe("embedding"));
}
