import { decodeAddress, InfrastructureError, InputError } from "@tallyproof/core";
import type { Block } from "@tallyproof/ledger";
import * as z from "zod";
import { ChainRefusal, NodeError, unsupportedRuntime } from "../errors.js";
import {
  accessOf,
  type BlockId,
  dated,
  type NodeAccess,
  type SubtensorNode,
} from "../node/node.js";
import type { ChainState } from "../node/state.js";
import { values } from "../node/values.js";
import { failureOf } from "./events.js";
import { type ChainSigner, type Terms, unsignedCall } from "./extrinsic.js";

const ERA_BLOCKS = 64;
const OFFER_EVERY_BLOCKS = 8;
const ATTEMPTS = 4;

/** The pool gives only a number for these. */
const POOL_ERRORS: Readonly<Record<string, string>> = {
  1: "NotEnoughStakeToSetWeights",
  6: "SettingWeightsTooFast",
  15: "InvalidRevealRound",
};

/** The chain moved between our reading and the call's turn. Reading again mends these. */
const PASSING = new Set([
  "SettingWeightsTooFast",
  "CommittingWeightsTooFast",
  "CommitRevealEnabled",
  "CommitRevealDisabled",
  "IncorrectCommitRevealVersion",
  "InvalidRevealRound",
  "UidVecContainInvalidOne",
  "UidsLengthExceedUidsInSubNet",
  "BadProof",
]);

const ADVICE: Readonly<Record<string, string>> = {
  AccountNotAllowedCommit: "Register the hotkey on the subnet.",
  SpaceLimitExceeded: "Wait for the next epoch.",
  TooManyUnrevealedCommits: "Wait for the next epoch.",
  BadProof: "Check that the signer signs the bare bytes with its address's key.",
};

/** Options of anything that writes to the chain. */
export interface TransactOptions {
  /** Stops the waiting. A call that is already sent may still take effect. */
  readonly signal?: AbortSignal;
}

/** A call, with the state on which it was decided. */
export interface Prepared {
  readonly state: ChainState;
  readonly call: Uint8Array;
}

export function requiredCall(
  { runtime }: ChainState,
  name: string,
  params: Readonly<Record<string, unknown>>,
): Uint8Array {
  const call = runtime.call(name, params);
  if (!call) throw unsupportedRuntime(`The runtime has no ${name}`);
  return call;
}

export function checkSigner(signer: ChainSigner): void {
  if (typeof (signer as Partial<ChainSigner> | null | undefined)?.signBytes !== "function") {
    throw new InputError(
      "INVALID_KEY",
      "The signer cannot sign calls. Give it a signBytes method.",
    );
  }
}

function nonceOf(state: ChainState, { address }: ChainSigner): Promise<number> {
  const account = z.object({ nonce: values.count() }).transform(({ nonce }) => nonce);
  return state.read(account, "System.Account", decodeAddress(address));
}

/** Hands an extrinsic to the pool. Gives why it was refused, unless it may be there already. */
async function offer({ rpc }: NodeAccess, extrinsic: string): Promise<string | undefined> {
  try {
    await rpc.request("author_submitExtrinsic", extrinsic);
    return undefined;
  } catch (error) {
    if (!(error instanceof NodeError)) throw error;
    // Banned, imported, outbid or stale: this nonce is in use, perhaps by these very bytes.
    if ([1012, 1013, 1014].includes(error.number) || /outdated|stale/i.test(error.message)) return;
    if (error.number !== 1010) throw error;
    if (/bad ?(signature|proof)|ancient/i.test(error.message)) return "BadProof";
    const custom = /custom\D*(\d+)/i.exec(error.message)?.[1];
    return custom === undefined ? error.message : (POOL_ERRORS[custom] ?? `custom error ${custom}`);
  }
}

type Fate = { readonly block: BlockId } | { readonly refusal: string } | undefined;

/** Watches finalised blocks until the extrinsic is in one, or never can be. */
async function follow(
  access: NodeAccess,
  sent: Terms & { readonly extrinsic: string; readonly signer: ChainSigner },
  signal: AbortSignal | undefined,
): Promise<Fate> {
  const { era, extrinsic } = sent;
  for (let next = era.number + 1; next < era.number + era.period;) {
    const head = await access.reach(next, signal);
    const firstNew = next;
    for (; next <= head.number; next++) {
      const hash = await access.hashOf(next);
      const position = (await access.extrinsicsOf(hash)).indexOf(extrinsic);
      if (position < 0) continue;
      const refusal = await failureOf(await access.stateAt(hash), position);
      return refusal === undefined ? { block: { number: next, hash } } : { refusal };
    }
    if ((await nonceOf(await access.stateAt(head.hash), sent.signer)) > sent.nonce) break;
    // A node that restarts forgets its pool.
    const turn = (number: number): number => Math.floor((number - era.number) / OFFER_EVERY_BLOCKS);
    if (turn(next) > turn(firstNew)) await offer(access, extrinsic);
  }
  return undefined;
}

/**
 * Signs and sends one call, and waits until it has succeeded in a finalised block.
 *
 * It takes effect at most once. After a lost connection only the same bytes are offered again,
 * and `prepare` is asked for new ones only when those have failed, expired or lost their nonce.
 * That nonce is the state's and not the pool's, so a call that a killed process left in the pool
 * shuts this one out.
 */
export async function transact<Call extends Prepared>(
  node: SubtensorNode,
  signer: ChainSigner,
  { signal }: TransactOptions,
  prepare: () => Promise<Call>,
): Promise<{ readonly block: Block; readonly prepared: Call }> {
  checkSigner(signer);
  const access = accessOf(node);
  for (let attempt = 1; ; attempt++) {
    const prepared = await prepare();
    const [birth, genesisHash, nonce] = await Promise.all([
      access.head("finalised"),
      access.hashOf(0),
      nonceOf(prepared.state, signer),
    ]);
    const terms = { genesisHash, nonce, era: { ...birth, period: ERA_BLOCKS } };
    const unsigned = unsignedCall(prepared.state.runtime, prepared.call, terms);
    const extrinsic = unsigned.signed(signer, await signer.signBytes(unsigned.message));
    signal?.throwIfAborted();
    const refusal = await offer(access, extrinsic);
    const fate =
      refusal === undefined
        ? await follow(access, { ...terms, extrinsic, signer }, signal)
        : { refusal };

    if (fate && "block" in fate) return { block: await dated(access, fate.block), prepared };
    if (fate && (attempt === ATTEMPTS || !PASSING.has(fate.refusal))) {
      const message = `The chain refused the call: ${fate.refusal}. ${ADVICE[fate.refusal] ?? ""}`;
      throw new ChainRefusal(fate.refusal, message.trim());
    }
    if (attempt === ATTEMPTS) {
      const problem = `No block took the call in ${ATTEMPTS} tries, so nothing was changed`;
      throw new InfrastructureError("NOT_INCLUDED", `${problem}. Try another node.`);
    }
  }
}
