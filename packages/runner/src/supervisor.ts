import type { SeedBatch } from "@tallyproof/core";
import type { Aliases } from "./aliases.js";
import { getHealth, HEALTH_PROBE_MS, postSeed } from "./client.js";
import type { Failure } from "./failure.js";
import { type Host, type Instance, waitUntilHealthy } from "./instance.js";
import type { RunEvent, RunSettings } from "./options.js";
import { seedRequest } from "./protocol.js";

/** Keeps one harness up and seeded through a run, for as long as that can be done. */
export class Supervisor {
  /** Set once the harness is down for good. */
  gone: Failure | undefined;
  /** Set once a `/seed` has failed. Nothing more is seeded. */
  seedFailure: Failure | undefined;

  readonly #host: Host;
  readonly #settings: RunSettings;
  readonly #aliases: Aliases;
  readonly #toolServerUrl: string;
  readonly #seeded: SeedBatch[] = [];
  #instance: Instance;
  #restarts = 0;

  constructor(parts: {
    host: Host;
    instance: Instance;
    settings: RunSettings;
    aliases: Aliases;
    toolServerUrl: string;
  }) {
    this.#host = parts.host;
    this.#instance = parts.instance;
    this.#settings = parts.settings;
    this.#aliases = parts.aliases;
    this.#toolServerUrl = parts.toolServerUrl;
  }

  get instance(): Instance {
    return this.#instance;
  }

  async awaitHealth(timeoutMs: number): Promise<void> {
    this.gone = await waitUntilHealthy(this.#instance, timeoutMs, ({ message }) => {
      this.#settings.onEvent({ type: "waiting", message: `Waiting for the harness. ${message}` });
    });
    if (this.gone) this.#report("down", this.gone.message);
  }

  async seed(batch: SeedBatch): Promise<void> {
    if (this.gone || this.seedFailure) return;
    const body = seedRequest(batch, this.#aliases);
    const failure = await postSeed(this.#instance, body, this.#settings.seedTimeoutMs);
    if (!failure) {
      this.#seeded.push(batch);
      return;
    }
    const down = await this.whyDown(failure);
    const message = `Wave ${batch.wave} was not seeded. ${(down ?? failure).message}`;
    this.seedFailure = { code: "seed-failed", message };
    this.#report("seed-failed", message);
    if (down) await this.restart(down);
  }

  /** After a request failed: why the whole harness is down, or `undefined` if it is still up. */
  async whyDown(failure: Failure): Promise<Failure | undefined> {
    const instance = this.#instance;
    const gaveNoReply = failure.code === "timeout" || failure.code === "unreachable";
    const probeMs = Math.min(HEALTH_PROBE_MS, this.#settings.healthTimeoutMs);
    const unhealthy = gaveNoReply && (await getHealth(instance, probeMs)) !== undefined;
    return (await instance.fault()) ?? (unhealthy ? failure : undefined);
  }

  /** Brings the harness back with the memory that it had been given, or else gives it up. */
  async restart(cause: Failure): Promise<void> {
    const mayRestart = this.#restarts++ < this.#settings.maxRestarts;
    const next = mayRestart ? "Trying to bring it back." : "It has no restarts left.";
    this.#report("down", `The harness went down. ${cause.message} ${next}`);
    if (mayRestart) {
      await this.#instance.stop();
      this.#instance = await this.#host.start(this.#toolServerUrl);
      await this.awaitHealth(this.#host.recoveryTimeoutMs);
    }
    if (this.gone || !mayRestart) {
      const message = `The harness went down for good before this case. ${cause.message}`;
      this.gone = { code: "harness-down", message };
    }
    for (const batch of this.#seeded.splice(0)) await this.seed(batch);
  }

  #report(type: RunEvent["type"], message: string): void {
    this.#settings.onEvent({ type, message, logs: this.#instance.logs() });
  }
}
