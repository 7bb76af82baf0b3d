import type { Transcript } from "@tallyproof/core";
import type { ListenOptions } from "@tallyproof/gateway/http";
import { createAliases } from "./aliases.js";
import { Examiner } from "./examiner.js";
import type { Host } from "./instance.js";
import type { RunSettings } from "./options.js";
import { planWaves } from "./plan.js";
import { Recorder } from "./recorder.js";
import { Supervisor } from "./supervisor.js";
import { startToolServer } from "./tool-server.js";

/** Takes one harness through one dataset, from its start to its stop. */
export async function drive(
  host: Host,
  settings: RunSettings,
  toolServerAt: ListenOptions = {},
): Promise<Transcript> {
  const { dataset, concurrency } = settings;
  const aliases = createAliases(dataset);
  const recorder = new Recorder(dataset, settings.onProgress);
  const tools = await startToolServer(dataset, aliases, { ...toolServerAt, concurrency });
  try {
    const instance = await host.start(tools.url);
    const supervisor = new Supervisor({
      host,
      instance,
      settings,
      aliases,
      toolServerUrl: tools.url,
    });
    try {
      await supervisor.awaitHealth(settings.healthTimeoutMs);
      const examiner = new Examiner({ settings, host, aliases, tools, supervisor, recorder });
      for (const { batches, questions } of planWaves(dataset)) {
        for (const batch of batches) if (!examiner.isOverdue) await supervisor.seed(batch);
        await examiner.askAll(questions);
      }
      return recorder.transcript();
    } finally {
      await supervisor.instance.stop();
    }
  } finally {
    await tools.close();
  }
}
