import { fields, validate } from "@tallyproof/core";
import type { Block } from "@tallyproof/ledger";
import * as z from "zod";
import type { ChainSigner } from "../calls/extrinsic.js";
import type { TransactOptions } from "../calls/transact.js";
import type { SubtensorNode } from "../node/node.js";
import { readCommitment, setCommitment } from "../subnet/commitments.js";
import type { SubnetQuery } from "../subnet/place.js";

const ANCHOR = /^tallyproof\/anchor\/1:([1-9]\d{0,14}):([0-9a-f]{64})$/;

/** A keeper's word on the chain that record `length` of its ledger has the hash `head`. */
export interface Anchor {
  readonly length: number;
  readonly head: string;
  /** The number of the block that holds it. */
  readonly block: number;
}

/**
 * Publishes a ledger's head as the keeper's commitment, after which the keeper cannot change those
 * records unnoticed. Anchor only records that are safely stored.
 *
 * @throws {@link ChainRefusal}
 */
export async function anchorHead(
  node: SubtensorNode,
  keeper: ChainSigner,
  anchor: { netuid: number; length: number; head: string } & TransactOptions,
): Promise<Block> {
  validate(z.object({ length: z.int().min(1), head: fields.hash() }), anchor, "The anchor");
  const { netuid, length, head, signal } = anchor;
  return setCommitment(node, keeper, {
    netuid,
    text: `tallyproof/anchor/1:${length}:${head}`,
    signal,
  });
}

/**
 * A keeper's anchors, newest first. Each write replaces the last, so an earlier one is found in the
 * state before a later one, and most of those only an archive node has.
 *
 * @param query.after The walk ends before a block of this number or lower.
 * @throws `InfrastructureError` `STATE_PRUNED` when the node can go no further back.
 */
export async function* readAnchors(
  node: SubtensorNode,
  query: SubnetQuery & { readonly keeper: string; readonly after?: number },
): AsyncGenerator<Anchor> {
  const { netuid, keeper: hotkey } = query;
  const after = query.after ?? 0;
  let found = await readCommitment(node, { netuid, hotkey, block: query.block });
  while (found && found.block > after) {
    const [, length, head] = ANCHOR.exec(found.text) ?? [];
    if (head) yield { length: Number(length), head, block: found.block };
    found = await readCommitment(node, { netuid, hotkey, block: found.block - 1 });
  }
}
