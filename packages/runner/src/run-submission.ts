import { randomUUID } from "node:crypto";
import type { Transcript } from "@tallyproof/core";
import type { Gateway } from "@tallyproof/gateway";
import type { Sandbox, SandboxImage, SandboxLimits } from "@tallyproof/sandbox";
import { withAttempts } from "./attempts.js";
import { postRun } from "./client.js";
import { drive } from "./drive.js";
import { type Instance, waitUntilHealthy } from "./instance.js";
import { type HarnessRunOptions, type RunSettings, runSettings } from "./options.js";
import { runRequest } from "./protocol.js";

/** Options of {@link runSubmission}. */
export interface RunSubmissionOptions extends HarnessRunOptions {
  readonly sandbox: Sandbox;
  /** An image that `sandbox` built. Build it before the seed is known. */
  readonly image: SandboxImage;
  /** Overrides of the sandbox's default limits. */
  readonly limits?: Partial<SandboxLimits>;
}

/** Ditto's values of `DITTOBENCH_PROVIDER`, newest first. A harness may know only one. */
const PROVIDERS = ["platform", "chutes"] as const;
type Provider = (typeof PROVIDERS)[number];

/**
 * Starts a built submission in its sandbox, where it reaches only the tool server and the gateway,
 * takes it through a dataset and stops it. One that crashes is started and seeded again.
 *
 * @throws `InputError` for a bad option, and `InfrastructureError` if our side keeps failing.
 * @example
 * const built = await sandbox.build(files);
 * const transcript = built.ok
 *   ? await runSubmission({ sandbox, image: built.image, dataset })
 *   : failedTranscript(dataset, built.fault);
 */
export async function runSubmission(options: RunSubmissionOptions): Promise<Transcript> {
  const settings = runSettings(options);
  return withAttempts(settings, async (signal, gateway) => {
    const launch = launcher(options, signal, gateway);
    const provider = gateway ? await findProvider(launch, gateway, settings) : PROVIDERS[0];
    const start = (toolServerUrl: string) => launch(provider, toolServerUrl);
    return drive({ wipes: true, recoveryTimeoutMs: settings.healthTimeoutMs, start }, settings);
  });
}

type Launch = (provider: Provider, toolServerUrl?: string) => Promise<Instance>;

function launcher(
  { sandbox, image, limits }: RunSubmissionOptions,
  signal: AbortSignal,
  gateway: Gateway | undefined,
): Launch {
  return async (provider, toolServerUrl) => {
    signal.throwIfAborted();
    const service = await sandbox.start(image, {
      limits,
      reach: {
        ...(toolServerUrl && { tools: toolServerUrl }),
        ...(gateway && { model: gateway.url }),
      },
      env: ({ model }) => ({
        ...gateway?.environment(model),
        DITTOBENCH_PROVIDER: provider,
        // Outside a container /tmp is shared, and this file would carry memory from run to run.
        ...(sandbox.isolated && { DITTOBENCH_DB: "/tmp/dittobench.db" }),
      }),
    });
    return {
      url: new URL(service.url),
      toolServerUrl: service.reach.tools ?? "",
      signal,
      fault: () => service.fault(),
      logs: () => service.logs(),
      stop: () => service.stop(),
    };
  };
}

/** Ditto's unscored probe: finds the provider under which the harness reaches the model. */
async function findProvider(
  launch: Launch,
  gateway: Gateway,
  settings: RunSettings,
): Promise<Provider> {
  const caseId = "__dittobench_model_route_preflight__";
  const probe = runRequest(settings.dataset, { caseId, userId: randomUUID(), text: "Say OK." });
  for (const provider of PROVIDERS) {
    const instance = await launch(provider);
    try {
      const failure = await waitUntilHealthy(instance, settings.healthTimeoutMs);
      if (failure?.code === "health-failed") break;
      if (!failure) await postRun(instance, probe, settings.caseTimeoutMs);
      if (gateway.usage().requests > 0) return provider;
    } finally {
      await instance.stop();
    }
  }
  return PROVIDERS[0];
}
