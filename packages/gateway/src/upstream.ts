import { setTimeout as sleep } from "node:timers/promises";
import type { Fault } from "@tallyproof/core";
import { type Exchange, exchange, probe, type UpstreamFailure } from "./exchange.js";
import type { Meter } from "./meter.js";
import type { ModelAnswer, ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";
import { Refusal } from "./refusal.js";

const ATTEMPTS = 4;
// Rate limits are counted by the minute, and the submission may have used this minute's up.
const RATE_LIMIT_PATIENCE = 9;

/**
 * One run's use of the upstream, and the judge of whose fault a failure is.
 *
 * A status code cannot tell: a crafted request can draw a 500, a 429 or a time-out from a healthy
 * upstream, and a misconfigured one answers 400 to everything. So after any failure the gateway
 * holds the run's traffic and asks a question of its own. Only if that keeps failing is the fault
 * ours: one failure would not do, since a submission can prompt questions until one fails by chance.
 */
export class Upstream {
  /** Set once the upstream has failed for longer than the gateway's patience. */
  outage: Fault | undefined;

  readonly #settings: GatewaySettings;
  readonly #meter: Meter;
  readonly #onOutage: (fault: Fault) => void;
  readonly #stop: AbortSignal | undefined;
  readonly #inFlight = new Set<Promise<Exchange>>();
  readonly #diagnoses = new Map<ModelCall["kind"], Promise<boolean>>();

  constructor(
    settings: GatewaySettings,
    meter: Meter,
    onOutage: (fault: Fault) => void,
    stop: AbortSignal | undefined,
  ) {
    this.#settings = settings;
    this.#meter = meter;
    this.#onOutage = onOutage;
    this.#stop = stop;
  }

  /**
   * Gets the answer to a call, retrying what may pass.
   *
   * @param caller Aborts when the submission stops waiting.
   * @throws {@link Refusal}
   */
  async answer(call: ModelCall, caller: AbortSignal): Promise<ModelAnswer> {
    for (let attempt = 1; ; attempt++) {
      const result = await this.#attempt(call, caller);
      if (result.kind === "answered") return result.answer;
      if (result.kind === "timeout" || result.kind === "aborted")
        this.#meter.chargeUnfinished(call);

      const hadLapse = await this.#diagnose(call.kind);
      this.#refuseInOutage();
      const mayPass = hadLapse || result.kind === "failed" || result.kind === "rate-limited";
      if (!mayPass || attempt === ATTEMPTS || caller.aborted) throw refusalFor(result);
      await sleep(this.#pauseMs(attempt), undefined, { signal: caller });
    }
  }

  async #attempt(call: ModelCall, caller: AbortSignal): Promise<Exchange> {
    while (this.#diagnoses.size > 0) await Promise.all(this.#diagnoses.values());
    this.#refuseInOutage();
    caller.throwIfAborted();
    const pending = exchange(call, this.#settings.timeoutMs, caller);
    this.#inFlight.add(pending);
    return pending.finally(() => this.#inFlight.delete(pending));
  }

  /** Waits until the upstream is well or an outage is declared, and says whether it had been ill. */
  #diagnose(kind: ModelCall["kind"]): Promise<boolean> {
    const diagnosis =
      this.#diagnoses.get(kind) ??
      this.#probeUntilWell(kind).finally(() => this.#diagnoses.delete(kind));
    this.#diagnoses.set(kind, diagnosis);
    return diagnosis;
  }

  async #probeUntilWell(kind: ModelCall["kind"]): Promise<boolean> {
    let failingSince = performance.now();
    let hadLapse = false;
    for (let round = 1; !this.outage; round++) {
      // A probe that queued behind the submission's own requests proves nothing.
      const alone = this.#inFlight.size === 0;
      const failure = await probe(kind, this.#settings, this.#stop);
      if (!failure || failure.kind === "aborted") break;

      hadLapse = true;
      const limited = failure.kind === "rate-limited";
      const patienceMs = this.#settings.patienceMs * (limited ? RATE_LIMIT_PATIENCE : 1);
      if (alone && performance.now() - failingSince >= patienceMs) this.#declareOutage(failure);
      else await Promise.all([...this.#inFlight, sleep(this.#pauseMs(round))]);
      if (!alone) failingSince = performance.now();
    }
    return hadLapse;
  }

  #pauseMs(round: number): number {
    return (this.#settings.patienceMs / 40) * 2 ** Math.min(round - 1, 4);
  }

  #declareOutage({ detail }: UpstreamFailure): void {
    const message = `The model upstream failed: ${detail}.`;
    this.outage ??= { owner: "infrastructure", code: "upstream-down", message };
    this.#onOutage(this.outage);
  }

  #refuseInOutage(): void {
    if (!this.outage) return;
    throw new Refusal(503, "upstream-down", "The model is down. This run will not be scored.");
  }
}

function refusalFor({ kind, detail }: UpstreamFailure): Refusal {
  if (kind === "timeout" || kind === "aborted") {
    return new Refusal(504, "request-too-slow", `The model is up, but ${detail}. Ask for less.`);
  }
  // A connection error names the upstream's address, which is none of the submission's business.
  const reason = detail.startsWith("HTTP") ? ` (${detail})` : "";
  return new Refusal(400, "request-refused", `The model is up, but refuses this request${reason}.`);
}
