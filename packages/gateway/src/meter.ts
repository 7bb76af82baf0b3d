import { EventEmitter, once } from "node:events";
import { type ModelUsage, round6, sum } from "@tallyproof/core";
import type { Charge, ModelAnswer, ModelCall } from "./model-call.js";
import type { GatewaySettings } from "./options.js";
import { Refusal } from "./refusal.js";

/** For an upstream that does not count: about this many bytes of English make a token. */
const BYTES_PER_TOKEN = 4;

/**
 * Counts what a run spends, and admits calls while its budget lasts. A call in flight reserves the
 * most that it could cost, so however many come at once, only the last can overrun the budget.
 */
export class Meter {
  readonly #settings: GatewaySettings;
  readonly #reserved = new Map<ModelCall, Charge>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #spent: Charge = { promptTokens: 0, outputTokens: 0, costUsd: 0 };
  #requests = 0;

  constructor(settings: GatewaySettings) {
    this.#settings = settings;
  }

  /** Waits for the call's turn. Follow it with {@link release}. */
  async admit(call: ModelCall, signal: AbortSignal): Promise<void> {
    const { budget, concurrency } = this.#settings;
    for (;;) {
      if (this.#requests >= budget.requests || !this.#leavesRoom([])) {
        throw new Refusal(402, "budget-spent", "This run has spent its model budget.");
      }
      if (this.#reserved.size < concurrency && this.#leavesRoom(this.#reserved.values())) break;
      await once(this.#events, "released", { signal });
    }
    this.#requests++;
    // No tokenizer makes more tokens than there are bytes.
    this.#reserved.set(call, this.#price(call, call.bytes, call.maxOutputTokens));
  }

  release(call: ModelCall): void {
    this.#reserved.delete(call);
    this.#events.emit("released");
  }

  /** Charges for an answer, by the upstream's count where it gives one. */
  chargeAnswered(call: ModelCall, { usage, outputBytes }: ModelAnswer): Charge {
    const promptTokens = usage.prompt_tokens ?? estimate(call.bytes);
    const outputTokens = usage.completion_tokens ?? estimate(outputBytes);
    const priced = this.#price(call, promptTokens, outputTokens);
    return this.#charge(this.#settings.prices ? priced : { ...priced, costUsd: usage.cost ?? 0 });
  }

  /** Charges for a call that was cut short. The upstream may bill all of it, so hanging up is not free. */
  chargeUnfinished(call: ModelCall): void {
    this.#charge(this.#price(call, estimate(call.bytes), call.maxOutputTokens));
  }

  usage(): ModelUsage {
    const { model } = this.#settings.chat;
    return {
      model,
      requests: this.#requests,
      ...this.#spent,
      costUsd: round6(this.#spent.costUsd),
    };
  }

  #leavesRoom(reserved: Iterable<Charge>): boolean {
    const { promptTokens, outputTokens, costUsd } = total([this.#spent, ...reserved]);
    const { budget } = this.#settings;
    return promptTokens + outputTokens < budget.tokens && costUsd < budget.costUsd;
  }

  #price(call: ModelCall, promptTokens: number, outputTokens: number): Charge {
    const { prompt = 0, output = 0, embedding = 0 } = this.#settings.prices ?? {};
    const promptPrice = call.kind === "embedding" ? embedding : prompt;
    const costUsd = (promptTokens * promptPrice + outputTokens * output) / 1_000_000;
    return { promptTokens, outputTokens, costUsd };
  }

  #charge(charge: Charge): Charge {
    this.#spent = total([this.#spent, charge]);
    return charge;
  }
}

function estimate(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

function total(charges: readonly Charge[]): Charge {
  return {
    promptTokens: sum(charges.map((charge) => charge.promptTokens)),
    outputTokens: sum(charges.map((charge) => charge.outputTokens)),
    costUsd: sum(charges.map((charge) => charge.costUsd)),
  };
}
