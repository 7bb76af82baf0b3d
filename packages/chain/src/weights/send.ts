import { hexToU8a, u8aToHex } from "@dedot/utils";
import { parseTime, sha256 } from "@tallyproof/core";
import type { SetWeightsPayload } from "@tallyproof/incentive";
import type { Block } from "@tallyproof/ledger";
import * as z from "zod";
import type { ChainSigner } from "../calls/extrinsic.js";
import { checkSigner, requiredCall, transact, type TransactOptions } from "../calls/transact.js";
import { ChainRefusal } from "../errors.js";
import { accessOf, type SubtensorNode } from "../node/node.js";
import { values } from "../node/values.js";
import { type Place, placeOf } from "../subnet/place.js";
import { checkRequest, planAt, type WeightsPlan, type WeightsRequest } from "./plan.js";
import { revealBlockOf, revealRoundOf } from "./reveal-time.js";
import { commitPlaintext, timelockEncrypt } from "./timelock.js";

/** A time-locked commit. */
export interface WeightsCommit {
  /** The SHA-256 of its ciphertext. */
  readonly hash: string;
  /** The drand round that opens it. */
  readonly round: number;
  /** About when the chain reveals it. */
  readonly revealBlock: number;
}

/** A call that succeeded in a finalised block. It is plain JSON, to be kept across a restart. */
export interface SentWeights {
  readonly validator: string;
  readonly block: Block;
  readonly payload: SetWeightsPayload;
  /** With commit-reveal. The weights count only once {@link awaitReveal} says so. */
  readonly commit?: WeightsCommit;
}

/** Options of {@link sendWeights}. */
export interface SendOptions extends TransactOptions {
  /** Told of each plan: before a wait for the rate limit, and before signing. */
  readonly onPlan?: (plan: ReadyPlan) => void;
}

export type ReadyPlan = Extract<WeightsPlan, { status: "ready" }>;
type Composed = { readonly call: Uint8Array; readonly commit?: WeightsCommit };

function plainCall({ state }: Place, payload: SetWeightsPayload): Composed {
  const { netuid, mechid: mecid, uids: dests, weights } = payload;
  const params = { netuid, mecid, dests, weights, version_key: BigInt(payload.version_key ?? 0) };
  const call = state.runtime.call("SubtensorModule.set_mechanism_weights", params);
  return { call: call ?? requiredCall(state, "SubtensorModule.set_weights", params) };
}

async function commitCall(
  { state, netuid }: Place,
  { payload, block, hyperparameters }: ReadyPlan,
  validator: string,
  blockTimeMs: number,
): Promise<Composed> {
  if (!state.runtime.storage("SubtensorModule.LastEpochBlock")) {
    const problem = `Runtime ${state.runtime.specVersion} has an older kind of commit-reveal`;
    throw new ChainRefusal("CommitRevealEnabled", `${problem}. Turn it off, or use a newer node.`);
  }
  const count = (name: string, ...keys: unknown[]): Promise<number> =>
    state.read(values.count(), `SubtensorModule.${name}`, ...keys);
  const config = { publicKey: values.hex(), period: values.count(), genesisTime: values.count() };
  const [lastEpochBlock, pendingEpochAt, blocksSinceLastStep, version, beacon] = await Promise.all([
    count("LastEpochBlock", netuid),
    count("PendingEpochAt", netuid),
    count("BlocksSinceLastStep", netuid),
    count("CommitRevealWeightsVersion"),
    state.read(z.object(config), "Drand.BeaconConfig"),
  ]);
  const epochs = { lastEpochBlock, pendingEpochAt, blocksSinceLastStep };
  const revealBlock = revealBlockOf({ ...hyperparameters, ...epochs, head: block.number });
  // By the chain's clock, so that a wrong one here cannot lock the weights away.
  const timeMs = parseTime(block.time) / 1000;
  const blocksAhead = revealBlock - block.number;
  const round = revealRoundOf(beacon, { timeMs, blocksAhead, blockTimeMs });
  const row = { uids: payload.uids, values: payload.weights };
  const plaintext = commitPlaintext(validator, row, BigInt(payload.version_key ?? 0));
  const sealed = timelockEncrypt(plaintext, { publicKey: hexToU8a(beacon.publicKey), round });
  const call = requiredCall(state, "SubtensorModule.commit_timelocked_mechanism_weights", {
    netuid,
    mecid: payload.mechid,
    commit: u8aToHex(sealed),
    reveal_round: BigInt(round),
    commit_reveal_version: version,
  });
  return { call, commit: { hash: sha256(sealed), round, revealBlock } };
}

/**
 * Sets weights, by a time-locked commit if the subnet uses commit-reveal. It waits out the rate
 * limit, then maps hotkeys to uids and makes the chain's checks just before it signs. A lost
 * connection never makes it send twice.
 *
 * @throws {@link ChainRefusal} if the chain refuses the weights, or would at the reveal.
 * @example
 * const sent = await sendWeights(node, signer, { netuid: 118, weights: { [champion]: 1 } });
 * const { status } = await awaitReveal(node, sent); // "set"
 */
export async function sendWeights(
  node: SubtensorNode,
  signer: ChainSigner,
  request: WeightsRequest,
  options?: SendOptions,
): Promise<SentWeights> {
  checkSigner(signer);
  checkRequest(request);
  const { netuid, mechanismId } = request;
  const [access, validator] = [accessOf(node), signer.address];
  const { block, prepared } = await transact(node, signer, options ?? {}, async () => {
    for (;;) {
      const place = await placeOf(node, { netuid, mechanismId }, "best");
      const plan = await planAt(node, place, validator, request);
      if (plan.status === "refused") throw new ChainRefusal(plan.reason, plan.message);
      options?.onPlan?.(plan);
      if (plan.waitBlocks === 0) {
        const composed = plan.hyperparameters.commitReveal
          ? await commitCall(place, plan, validator, await access.blockTimeMs())
          : plainCall(place, plan.payload);
        return { ...composed, state: place.state, payload: plan.payload };
      }
      await access.reach(plan.block.number + plan.waitBlocks, options?.signal);
    }
  });
  return { validator, block, payload: prepared.payload, commit: prepared.commit };
}
