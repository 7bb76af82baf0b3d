import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { InfrastructureError, type Transcript } from "@tallyproof/core";
import { type Gateway, startGateway } from "@tallyproof/gateway";
import type { RunSettings } from "./options.js";

/** One try at a run. `signal` ends it on an interruption or an outage of the model. */
type Attempt = (signal: AbortSignal, gateway: Gateway | undefined) => Promise<Transcript>;

const PAUSE_MS = 1000;

/** Runs from the start again, on the same dataset, each time that our side fails. */
export async function withAttempts(settings: RunSettings, attempt: Attempt): Promise<Transcript> {
  const { attempts, signal, onEvent } = settings;
  for (let number = 1; ; number++) {
    try {
      return await attemptOnce(settings, attempt);
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof InfrastructureError)) throw error;
      if (number === attempts) {
        const message = `${error.message} That is not the harness's fault, so the run has no score.`;
        throw new InfrastructureError(error.code, message, { cause: error });
      }
      onEvent({
        type: "retry",
        message: `${error.message} Starting again (${number + 1} of ${attempts}).`,
      });
      await sleep(PAUSE_MS * number);
    }
  }
}

async function attemptOnce(settings: RunSettings, attempt: Attempt): Promise<Transcript> {
  settings.signal?.throwIfAborted();
  const gateway =
    settings.gateway && (await startGateway({ ...settings.gateway, signal: settings.signal }));
  const ended = new AbortController();
  const stops = [ended.signal, settings.signal, gateway?.outage];
  const signal = AbortSignal.any(stops.filter((stop) => stop !== undefined));
  setMaxListeners(0, signal);
  try {
    const transcript = await attempt(signal, gateway);
    const record = await gateway?.close();
    // An outage can come to light after the last case, from a request that was left hanging.
    signal.throwIfAborted();
    if (!record) return transcript;
    const { usage: modelUsage, refusals: modelRefusals } = record;
    const wasRefused = Object.keys(modelRefusals).length > 0;
    return { ...transcript, modelUsage, ...(wasRefused && { modelRefusals }) };
  } finally {
    ended.abort();
    await gateway?.close();
  }
}
