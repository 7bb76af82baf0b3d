import { InputError } from "@tallyproof/core";
import { checkNumber } from "@tallyproof/core/internal";
import * as z from "zod";
import { accessOf, type BlockId, type SubtensorNode } from "../node/node.js";
import type { ChainState } from "../node/state.js";

// The chain stores each mechanism as if it were a subnet this many netuids further on.
const MECHANISM_STRIDE = 4096;

/** Which subnet to read, and when. */
export interface SubnetQuery {
  readonly netuid: number;
  /** Which of the subnet's mechanisms. Default 0. */
  readonly mechanismId?: number;
  /** A finalised block. Default: the newest. Most nodes keep only the last 256 states. */
  readonly block?: number;
}

/** A subnet that exists, at one block. */
export interface Place {
  readonly netuid: number;
  /** The key of the mechanism's weights in storage. */
  readonly index: number;
  readonly block: BlockId;
  readonly state: ChainState;
}

export function storageIndex({ netuid, mechanismId }: SubnetQuery): number {
  checkNumber("netuid", netuid, { min: 0, max: MECHANISM_STRIDE - 1, integer: true });
  checkNumber("mechanismId", mechanismId ?? 0, { min: 0, max: 15, integer: true });
  return netuid + MECHANISM_STRIDE * (mechanismId ?? 0);
}

/** @throws `InputError` `UNKNOWN_BLOCK` or `UNKNOWN_SUBNET`. */
export async function placeOf(
  node: SubtensorNode,
  query: SubnetQuery,
  head: "finalised" | "best" = "finalised",
): Promise<Place> {
  const [access, index] = [accessOf(node), storageIndex({ ...query })];
  const { netuid } = query;
  const newest = await access.head(head);
  const number = checkNumber("block", query.block ?? newest.number, { min: 0, integer: true });
  if (number > newest.number) {
    const problem = `Block ${number} is not finalised, and the newest that is, is ${newest.number}`;
    throw new InputError("UNKNOWN_BLOCK", `${problem}.`);
  }
  const block = number === newest.number ? newest : { number, hash: await access.hashOf(number) };
  const state = await access.stateAt(block.hash);
  // A subnet that is absent reads as defaults.
  if (!(await state.read(z.boolean(), "SubtensorModule.NetworksAdded", netuid))) {
    const problem = `The chain has no subnet ${netuid} at block ${number}`;
    throw new InputError("UNKNOWN_SUBNET", `${problem}. Check the netuid and the node.`);
  }
  return { netuid, index, block, state };
}
