import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Fault, InfrastructureError } from "@tallyproof/core";
import { clamp } from "@tallyproof/core/internal";
import { type Exchange, exchange, MAX_WAIT_MS, type UpstreamFailure } from "./exchange.js";
import type { Meter } from "./meter.js";
import type { ModelAnswer, ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";
import { Prober } from "./prober.js";
import { Refusal } from "./refusal.js";

const ATTEMPTS = 4;
const PROBE_MS = 60_000;
// Rate limits are counted by the minute, and the submission may have used this minute's up.
const RATE_LIMIT_PATIENCE = 9;
/** No server's context is too short for less. */
const LONG_PROMPT_BYTES = 2048;

/**
 * One run's use of the upstream, and the judge of whose fault a failure is.
 *
 * A status code cannot tell: a crafted request can draw a 500, a 429 or a time-out from a healthy
 * upstream, and a misconfigured one answers 400 to everything. So after any failure the gateway
 * holds the run's traffic and asks a question of its own. Only if that keeps failing is the fault
 * ours: one failure would not do, since a submission can prompt questions until one fails by chance.
 * An account with no credit, and an upstream that keeps asking for more time, are ours as they stand.
 */
export class Upstream {
  /** Set once the upstream has failed for longer than the gateway's patience. */
  outage: Fault | undefined;

  readonly #settings: GatewaySettings;
  readonly #meter: Meter;
  readonly #down = new AbortController();
  /** Aborts on an outage, or when the caller stops the gateway. */
  readonly #ended: AbortSignal;
  readonly #prober: Prober;
  /** Each is looked into once, so that a submission cannot have long probes sent without end. */
  readonly #suspicions = new Map<"chat" | "embedding", Promise<void>>();
  #quietUntil = 0;
  /** Since when a rate limit has held all the run's traffic. */
  #limitedSince: number | undefined;
  #knowsDialect: boolean;
  readonly #inFlight = new Set<Promise<Exchange>>();
  readonly #diagnoses = new Map<ModelCall["kind"], Promise<boolean>>();

  constructor(settings: GatewaySettings, meter: Meter, stop: AbortSignal | undefined) {
    this.#settings = settings;
    this.#meter = meter;
    this.#ended = AbortSignal.any([this.#down.signal, ...(stop ? [stop] : [])]);
    setMaxListeners(0, this.#ended);
    // A server that is given long for a request is slow, and may still be busy with an abandoned one.
    const { timeoutMs } = settings;
    this.#prober = new Prober(settings, clamp(PROBE_MS, timeoutMs / 4, timeoutMs), stop);
    // An upstream that ignores a switch for thinking does not say so, and must be asked first.
    this.#knowsDialect = settings.thinking === undefined;
  }

  /** Aborts with an {@link InfrastructureError} on an outage. */
  get down(): AbortSignal {
    return this.#down.signal;
  }

  /**
   * Gets the answer to a call, retrying what may pass.
   *
   * @param caller Aborts when the submission stops waiting.
   * @throws {@link Refusal}
   */
  async answer(asked: ModelCall, caller: AbortSignal): Promise<ModelAnswer> {
    const askedAt = performance.now();
    const giveUp = (): void => {
      const heldMs = performance.now() - Math.max(askedAt, this.#limitedSince ?? Infinity);
      if (heldMs < this.#settings.patienceMs) return;
      this.#declareOutage(
        "held a request back until the submission gave up. Raise its rate limit.",
      );
    };
    caller.addEventListener("abort", giveUp);
    try {
      if (!this.#knowsDialect && asked.kind !== "embedding") {
        await this.#diagnose("chat");
        this.#knowsDialect = true;
      }
      return await this.#persist(asked, caller);
    } finally {
      caller.removeEventListener("abort", giveUp);
    }
  }

  async #persist(asked: ModelCall, caller: AbortSignal): Promise<ModelAnswer> {
    const fallbacks = [...asked.fallbacks];
    // A request far past the promised context can be too much for any account.
    const isPromised = asked.bytes <= 8 * this.#settings.contextTokens;
    const started = performance.now();
    for (let [call, attempt] = [asked, 1]; ;) {
      const { dialect } = this.#prober;
      const result = await this.#attempt(call, caller);
      if (result.kind === "answered") {
        if (result.answer.isSuspect) await this.#lookInto(call);
        return result.answer;
      }
      if (result.kind === "timeout" || result.kind === "aborted")
        this.#meter.chargeUnfinished(call);

      const wasToldToWait = isPromised && this.#heed(result, started + MAX_WAIT_MS);
      if (isPromised && result.kind === "unpaid" && !wasToldToWait) {
        this.#declareOutage(
          `has no credit (${result.detail}). Add some, or raise the key's limit.`,
        );
      }
      const hadLapse = (await this.#diagnose(call.kind)) || dialect !== this.#prober.dialect;
      this.#refuseInOutage();
      if (caller.aborted) throw refusalFor(result);
      if (wasToldToWait) continue;

      const mayPass = hadLapse || result.kind === "failed" || result.kind === "rate-limited";
      // A limit on tokens lets our short question through, and holds a long one back.
      const isInTime = performance.now() - started < this.#patienceMs(result);
      if ((mayPass && attempt < ATTEMPTS) || (isPromised && isLimit(result) && isInTime)) {
        await sleep(this.#pauseMs(attempt++), undefined, { signal: caller });
        continue;
      }
      const fallback = result.kind === "rejected" ? fallbacks.shift() : undefined;
      if (!fallback) return this.#refuse(call, result);
      call = fallback;
    }
  }

  async #refuse(call: ModelCall, failure: UpstreamFailure): Promise<never> {
    const isLong = call.kind !== "embedding" && call.bytes > LONG_PROMPT_BYTES;
    if (isLong && failure.kind === "rejected") await this.#lookInto(call);
    throw refusalFor(failure);
  }

  async #attempt(call: ModelCall, caller: AbortSignal): Promise<Exchange> {
    while (this.#diagnoses.size > 0) await Promise.all(this.#diagnoses.values());
    await this.#keepQuiet();
    this.#refuseInOutage();
    caller.throwIfAborted();
    const pending = exchange(call, this.#prober.dialect, this.#settings.timeoutMs, caller);
    this.#inFlight.add(pending);
    return pending.finally(() => this.#inFlight.delete(pending));
  }

  /** Checks that the upstream has the context, or the size of embedding, that was promised. */
  async #lookInto({ kind }: ModelCall): Promise<void> {
    const subject = kind === "embedding" ? kind : "chat";
    const look = async (): Promise<void> => {
      const found = await (subject === "chat"
        ? this.#prober.measure()
        : this.#prober.probe(subject));
      if (found?.kind === "unfit" || found?.kind === "rejected") this.#declareOutage(found.detail);
    };
    if (!this.#suspicions.has(subject)) this.#suspicions.set(subject, look());
    await this.#suspicions.get(subject);
    this.#refuseInOutage();
  }

  /** Notes a `Retry-After`, and says whether there was one. One past `deadline` is an outage. */
  #heed({ retryAfterMs, detail }: UpstreamFailure, deadline: number): boolean {
    if (retryAfterMs === undefined) return false;
    this.#limitedSince ??= performance.now();
    const until = performance.now() + retryAfterMs;
    if (until <= deadline) this.#quietUntil = Math.max(this.#quietUntil, until);
    else
      this.#declareOutage(`asks for more time than a case has (${detail}). Raise its rate limit.`);
    return true;
  }

  async #keepQuiet(): Promise<void> {
    while (!this.#ended.aborted && performance.now() < this.#quietUntil) {
      const rest = this.#quietUntil - performance.now();
      await sleep(rest, undefined, { signal: this.#ended }).catch(() => undefined);
    }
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
    for (let round = 1; ; round++) {
      await this.#keepQuiet();
      if (this.outage) break;
      // A probe that queued behind the submission's own requests proves nothing.
      const alone = this.#inFlight.size === 0;
      const failure = await this.#prober.probe(kind);
      if (!failure || failure.kind === "aborted") break;

      hadLapse = true;
      this.#heed(failure, performance.now() + MAX_WAIT_MS);
      if (isLimit(failure)) this.#limitedSince ??= performance.now();
      if (alone && performance.now() - failingSince >= this.#patienceMs(failure))
        this.#declareOutage(failure.detail);
      else await Promise.all([...this.#inFlight, sleep(this.#pauseMs(round))]);
      if (!alone) failingSince = performance.now();
    }
    this.#limitedSince = undefined;
    return hadLapse;
  }

  #patienceMs(failure: UpstreamFailure): number {
    return this.#settings.patienceMs * (isLimit(failure) ? RATE_LIMIT_PATIENCE : 1);
  }

  #pauseMs(round: number): number {
    return (this.#settings.patienceMs / 40) * 2 ** Math.min(round - 1, 4);
  }

  #declareOutage(detail: string): void {
    const message = `The model upstream ${detail}`;
    this.outage ??= { owner: "infrastructure", code: "upstream-down", message };
    this.#down.abort(new InfrastructureError("UPSTREAM_DOWN", message));
  }

  #refuseInOutage(): void {
    if (!this.outage) return;
    throw new Refusal(503, "upstream-down", "The model is down. This run will not be scored.");
  }
}

function isLimit({ kind }: UpstreamFailure): boolean {
  return kind === "rate-limited";
}

function refusalFor({ kind, detail }: UpstreamFailure): Refusal {
  if (kind === "timeout" || kind === "aborted") {
    return new Refusal(504, "request-too-slow", `The model is up, but ${detail}. Ask for less.`);
  }
  // A connection error names the upstream's address, which is none of the submission's business.
  const reason = detail.startsWith("HTTP") ? ` (${detail})` : "";
  return new Refusal(400, "request-refused", `The model is up, but refuses this request${reason}.`);
}
