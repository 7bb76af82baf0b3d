import { isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, type Transcript } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import { below, type ListenOptions, parseBaseUrl, printable, send } from "@tallyproof/gateway/http";
import { withAttempts } from "./attempts.js";
import { drive } from "./drive.js";
import type { Instance } from "./instance.js";
import { DURATION, type HarnessRunOptions, runSettings } from "./options.js";

/** Where the mock tool server listens. The default serves a harness on this machine. */
export interface ToolServerOptions extends ListenOptions {
  /** This machine's name or address as the harness sees it, such as `host.docker.internal`. */
  readonly callbackHost?: string;
}

/** Options of {@link runHarness}. */
export interface RunHarnessOptions extends HarnessRunOptions {
  /** Where the harness listens, such as `http://localhost:8080`. */
  readonly url: string;
  readonly toolServer?: ToolServerOptions;
  /** For a harness that went down to come back by its own means. Default 10 s. */
  readonly recoveryTimeoutMs?: number;
}

/**
 * Takes a harness that is already running through a dataset. Whatever the harness does wrong, even
 * not being there, is recorded as the failure of the cases that it costs.
 *
 * @throws {@link InputError} for a bad option, and `InfrastructureError` if our side keeps failing.
 * @example
 * const dataset = generateDataset({ seed: "42", size: "small" });
 * const transcript = await runHarness({ url: "http://localhost:8080", dataset });
 */
export async function runHarness(options: RunHarnessOptions): Promise<Transcript> {
  const settings = runSettings(options);
  const url = harnessUrl(options.url);
  const { toolServer, recoveryTimeoutMs = 10_000 } = options;
  checkNumber("recoveryTimeoutMs", recoveryTimeoutMs, DURATION);
  const callback = toolServer?.callbackHost && callbackOrigin(toolServer.callbackHost);

  return withAttempts(settings, (signal) => {
    const instance = {
      url,
      signal,
      fault: () => Promise.resolve(undefined),
      logs: () => undefined,
      stop: () => Promise.resolve(),
    };
    const start = (ownUrl: string): Promise<Instance> => {
      const toolServerUrl = callback ? `${callback}:${new URL(ownUrl).port}` : ownUrl;
      return Promise.resolve({ ...instance, toolServerUrl });
    };
    return drive({ wipes: false, recoveryTimeoutMs, start }, settings, toolServer);
  });
}

/**
 * Tells a wrong address from a bad harness, for when a person typed it: {@link runHarness} would
 * wait three minutes and then score it 0. A harness that answers "not ready yet" passes.
 *
 * @throws {@link InputError} `HARNESS_UNREACHABLE` if no harness shows within `timeoutMs` (5 s).
 */
export async function checkHarness(
  url: string,
  { timeoutMs = 5000, signal }: { readonly timeoutMs?: number; readonly signal?: AbortSignal } = {},
): Promise<void> {
  const health = below(harnessUrl(url), "health");
  const deadline = performance.now() + checkNumber("timeoutMs", timeoutMs, DURATION);
  for (;;) {
    const outcome = await send({ url: health, timeoutMs, maxBytes: 0, signal });
    signal?.throwIfAborted();
    if ("status" in outcome) {
      if (outcome.status !== 404) return;
      throw unreachable(health, "it answers 404", "Pass the harness's base URL.");
    }
    if (performance.now() >= deadline) {
      const problem = outcome.kind === "unreachable" ? outcome.code : "no answer";
      throw unreachable(health, problem, "Start the harness, or check the URL.");
    }
    await sleep(100);
  }
}

function harnessUrl(url: string): URL {
  return parseBaseUrl(url, "The harness's address", "http://localhost:8080");
}

function callbackOrigin(host: string): string {
  const origin = `http://${isIPv6(host) ? `[${host}]` : host}`;
  if (!host.includes("/") && URL.canParse(`${origin}:1`)) return origin;
  const problem = `The callback host ${JSON.stringify(host)} is not a host name or address`;
  throw new InputError("INVALID_URL", `${problem}. Pass one like host.docker.internal.`);
}

function unreachable(health: URL, problem: string, mend: string): InputError {
  const message = `Found no harness at ${printable(health)} (${problem}). ${mend}`;
  return new InputError("HARNESS_UNREACHABLE", message);
}
