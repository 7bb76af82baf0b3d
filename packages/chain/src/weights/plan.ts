import { fields, validate } from "@tallyproof/core";
import {
  burnRefusal,
  type DroppedWeight,
  type SetWeightsPayload,
  weightsPayload,
} from "@tallyproof/incentive";
import type { Block, Neuron } from "@tallyproof/ledger";
import * as z from "zod";
import type { SubtensorNode } from "../node/node.js";
import {
  hyperparametersAt,
  type SubnetHyperparameters,
  warningsOf,
} from "../subnet/hyperparameters.js";
import { type Metagraph, metagraphAt } from "../subnet/metagraph.js";
import { type Place, placeOf } from "../subnet/place.js";

/** Weights to set. They name hotkeys, since uids change hands. */
export interface WeightsRequest {
  readonly netuid: number;
  readonly weights: Readonly<Record<string, number>>;
  /** Which of the subnet's mechanisms. Default 0. */
  readonly mechanismId?: number;
  /** The chain refuses one below the subnet's. Default 0. */
  readonly versionKey?: number;
  /** The hotkey whose weight is meant to be burned. Unless the chain does burn it, nothing is sent. */
  readonly burnHotkey?: string;
  /** The uids on which the weights were decided. A hotkey swapped since then keeps its weight. */
  readonly asOf?: { readonly block: Pick<Block, "number">; readonly neurons: readonly Neuron[] };
}

/** What sending would do now. */
export type WeightsPlan = {
  /** The newest block, on which the plan rests. It may not be final. */
  readonly block: Block;
  readonly hyperparameters: SubnetHyperparameters;
  /** The new address of each hotkey with a weight that was swapped. */
  readonly swapped: Readonly<Record<string, string>>;
  readonly dropped: readonly DroppedWeight[];
  readonly warnings: readonly string[];
} & (
  | {
      readonly status: "ready";
      readonly payload: SetWeightsPayload;
      /** Blocks until the rate limit lets it through. */
      readonly waitBlocks: number;
    }
  | { readonly status: "refused"; readonly reason: string; readonly message: string }
);

export function checkRequest(request: WeightsRequest): void {
  const neurons = z.array(z.object({ hotkey: z.string(), coldkey: z.string() }));
  const schema = z.object({
    netuid: z.int(),
    weights: z.record(z.string(), z.number().min(0)),
    versionKey: z.int().min(0).nullish(),
    burnHotkey: fields.address().nullish(),
    asOf: z.object({ block: z.object({ number: z.int() }), neurons }).nullish(),
  });
  validate(schema, request, "The weights to set");
}

/** A swap changes a uid's hotkey and nothing else, where a newcomer also registers anew. */
function swapsSince(
  { asOf, weights }: WeightsRequest,
  { neurons }: Metagraph,
): Map<string, string> {
  const swaps = new Map<string, string>();
  if (!asOf) return swaps;
  const [before, now] = [asOf.neurons, neurons].map((all) => new Set(all.map((it) => it.hotkey)));
  for (const { uid, hotkey, coldkey, registeredAt } of neurons) {
    const old = asOf.neurons[uid];
    if (!old || !Object.hasOwn(weights, old.hotkey) || now?.has(old.hotkey)) continue;
    // Trimming moves others onto a uid, and those were there before.
    const isSwap = registeredAt <= asOf.block.number && !before?.has(hotkey);
    if (isSwap && coldkey === old.coldkey) swaps.set(old.hotkey, hotkey);
  }
  return swaps;
}

/** A request's weights and burn, under the hotkeys of `graph`. */
export function followSwaps(
  request: WeightsRequest,
  graph: Metagraph,
): Pick<WeightsRequest, "weights" | "burnHotkey"> & Pick<WeightsPlan, "swapped"> {
  const swaps = swapsSince(request, graph);
  const current = (hotkey: string): string => swaps.get(hotkey) ?? hotkey;
  const pairs = Object.entries(request.weights);
  return {
    weights: Object.fromEntries(pairs.map(([hotkey, weight]) => [current(hotkey), weight])),
    burnHotkey: request.burnHotkey ? current(request.burnHotkey) : undefined,
    swapped: Object.fromEntries(swaps),
  };
}

export async function planAt(
  node: SubtensorNode,
  place: Place,
  validator: string | undefined,
  request: WeightsRequest,
): Promise<WeightsPlan> {
  const [graph, settings] = await Promise.all([metagraphAt(node, place), hyperparametersAt(place)]);
  const { weights, burnHotkey, swapped } = followSwaps(request, graph);
  const own = graph.neurons.find(({ hotkey }) => hotkey === validator);
  // Only Yuma exempts the owner from holding a permit.
  const isOwner = validator === graph.owner.hotkey && settings.consensus === "Yuma";
  const { dropped, ...result } = weightsPayload(weights, {
    netuid: place.netuid,
    hotkeys: graph.neurons.map(({ hotkey }) => hotkey),
    mechanismId: request.mechanismId ?? 0,
    versionKey: request.versionKey ?? 0,
    leastVersionKey: settings.versionKey,
    minAllowedWeights: settings.minAllowedWeights,
    mechanismCount: settings.mechanismCount,
    stakeThreshold: settings.stakeThreshold,
    signer: validator === undefined ? undefined : { uid: null, ...own, isOwner },
  });
  const { block } = graph;
  const plan = {
    block,
    hyperparameters: settings,
    swapped,
    dropped,
    warnings: warningsOf(settings),
  };
  const burn = burnHotkey && (weights[burnHotkey] ?? 0) > 0 && burnRefusal(burnHotkey, graph);
  if (burn) return { ...plan, status: "refused", ...burn };
  if (result.status === "refused") return { ...plan, ...result };
  // The pool judges a call by the newest block, not by the next.
  const allowedAt = own?.lastUpdate ? own.lastUpdate + settings.rateLimit : 0;
  return { ...plan, ...result, waitBlocks: Math.max(0, allowedAt - block.number) };
}

/**
 * Maps weights to the uids of the newest block and makes the chain's checks, but sends nothing.
 *
 * @param validator The hotkey that would sign. Without one, the checks of the signer are left out.
 * @throws `InputError` `UNKNOWN_SUBNET` or `INVALID_FIELD`.
 */
export async function planWeights(
  node: SubtensorNode,
  request: WeightsRequest,
  validator?: string,
): Promise<WeightsPlan> {
  checkRequest(request);
  const { netuid, mechanismId } = request;
  const place = await placeOf(node, { netuid, mechanismId }, "best");
  return planAt(node, place, validator ?? undefined, request);
}
