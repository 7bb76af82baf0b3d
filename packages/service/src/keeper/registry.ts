import { readMetagraph, type SubtensorNode } from "@tallyproof/chain";
import { shortId } from "@tallyproof/ledger/internal";
import { KeeperRefusal } from "../protocol/refusal.js";

/** Gives a registered hotkey's coldkey, and refuses any other. */
export type FindColdkey = (hotkey: string) => Promise<string>;

/** However many ask, the node is asked once in `maxAgeMs`. While it is down, its last word stands. */
export function registeredHotkeys(
  node: SubtensorNode,
  netuid: number,
  maxAgeMs: number,
): FindColdkey {
  let coldkeys: Map<string, string> | undefined;
  let reading: Promise<void> | undefined;
  let readAt = -Infinity;

  async function read(): Promise<void> {
    try {
      const { neurons } = await readMetagraph(node, { netuid });
      coldkeys = new Map(neurons.map(({ hotkey, coldkey }) => [hotkey, coldkey]));
    } catch (error) {
      if (!coldkeys) throw error;
    } finally {
      [reading, readAt] = [undefined, coldkeys ? Date.now() : -Infinity];
    }
  }

  return async (hotkey) => {
    if (Date.now() - readAt > maxAgeMs) reading ??= read();
    // Waiting would cost a known miner its place in the order of arrival.
    if (!coldkeys?.has(hotkey)) await reading;
    const coldkey = coldkeys?.get(hotkey);
    if (coldkey !== undefined) return coldkey;
    const problem = `${JSON.stringify(shortId(hotkey))} is no hotkey of subnet ${netuid}`;
    throw new KeeperRefusal(403, "NOT_REGISTERED", `${problem}. Register, and wait a minute.`);
  };
}
