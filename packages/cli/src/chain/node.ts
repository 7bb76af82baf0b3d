import type { SubtensorNode } from "@tallyproof/chain";
import { InputError } from "@tallyproof/core";

/** Whether a location names a node, and not a file. */
export function isNodeUrl(location: string): boolean {
  return /^wss?:\/\//i.test(location);
}

/** Loaded late, since most commands never meet a chain. */
export const loadChain = (): Promise<typeof import("@tallyproof/chain")> =>
  import("@tallyproof/chain");

/** The node at this location. `mend` says where to name one. */
export async function nodeAt(location: string | undefined, mend: string): Promise<SubtensorNode> {
  if (location !== undefined && isNodeUrl(location))
    return (await loadChain()).connectNode(location);
  throw new InputError("NO_CHAIN", `This needs a node's URL, like wss://HOST:PORT. ${mend}.`);
}
