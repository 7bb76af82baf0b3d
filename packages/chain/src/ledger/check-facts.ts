import { parseTime } from "@tallyproof/core";
import type { ChainFact, Neuron } from "@tallyproof/ledger";
import { unlessPruned } from "../errors.js";
import type { SubtensorNode } from "../node/node.js";
import { readCommitment } from "../subnet/commitments.js";
import { readMetagraph } from "../subnet/metagraph.js";

/** `ahead`: the node has not finalised its block. `pruned`: only its block could be checked. */
export type FactCheck = "right" | "ahead" | "pruned" | { readonly wrong: string };

function differingUid(recorded: readonly Neuron[], real: readonly Neuron[]): number | undefined {
  const longer = recorded.length > real.length ? recorded : real;
  return [...longer.keys()].find((uid) => {
    const [a, b] = [recorded[uid], real[uid]];
    if (!a || !b) return true;
    const sameBlock = (a.registeredAt ?? b.registeredAt) === b.registeredAt;
    return a.hotkey !== b.hotkey || a.coldkey !== b.coldkey || !sameBlock;
  });
}

async function checkState(
  node: SubtensorNode,
  netuid: number,
  fact: ChainFact,
): Promise<FactCheck> {
  const { neurons, commitment } = fact;
  const query = { netuid, block: fact.block.number };
  if (neurons) {
    const uid = differingUid(neurons, (await readMetagraph(node, query)).neurons);
    if (uid !== undefined)
      return { wrong: `uid ${uid} had another holder at block ${query.block}` };
  }
  if (commitment) {
    const real = await readCommitment(node, { ...query, hotkey: commitment.hotkey });
    if (real?.text !== commitment.text || real.block !== query.block) {
      return { wrong: `its miner did not commit to it in block ${query.block}` };
    }
  }
  return "right";
}

/** Holds what one record says of the chain against a node. */
export async function checkFact(
  node: SubtensorNode,
  netuid: number,
  fact: ChainFact,
): Promise<FactCheck> {
  const { number, hash, time } = fact.block;
  const real = await node.block(number);
  if (!real) return "ahead";
  if (real.hash !== hash) return { wrong: `block ${number} has the hash ${real.hash}` };
  if (parseTime(real.time) !== parseTime(time)) {
    return { wrong: `block ${number} is dated ${real.time}` };
  }
  return (await unlessPruned(checkState(node, netuid, fact))) ?? "pruned";
}
