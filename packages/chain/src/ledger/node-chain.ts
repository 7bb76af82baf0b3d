import {
  type Block,
  type ChainSnapshot,
  commitmentText,
  latestPolicy,
  type LedgerState,
  type SubmissionClaim,
} from "@tallyproof/ledger";
import { requireOwnersBurn } from "@tallyproof/ledger/internal";
import { accessOf, type SubtensorNode } from "../node/node.js";
import { readCommitment } from "../subnet/commitments.js";
import { readMetagraph } from "../subnet/metagraph.js";

/** The `Chain` of `@tallyproof/validator`, read from a node. */
export interface NodeChain {
  /** @throws `InputError` `WRONG_BURN` if the chain would pay what the policy means to burn. */
  snapshot(ledger: LedgerState): Promise<ChainSnapshot>;
  block(number: number): Promise<Block | undefined>;
  /** The finalised block in which the miner committed to this submission, if it has. */
  committed(claim: SubmissionClaim): Promise<Block | undefined>;
}

/**
 * What a round needs of the chain, for `runRound` and `admit`.
 *
 * @example
 * await runRound(keeper, { ...work, chain: nodeChain(connectNode(url)) });
 */
export function nodeChain(node: SubtensorNode): NodeChain {
  accessOf(node);
  return {
    async snapshot(ledger) {
      const graph = await readMetagraph(node, latestPolicy(ledger).subnet);
      requireOwnersBurn(ledger, graph);
      const neurons = graph.neurons.map(({ hotkey, coldkey, registeredAt }) => ({
        hotkey,
        coldkey,
        registeredAt,
      }));
      return { block: graph.block, neurons };
    },
    block: (number) => node.block(number),
    async committed(claim) {
      const found = await readCommitment(node, {
        netuid: claim.subnet.netuid,
        hotkey: claim.hotkey,
      });
      return found?.text === commitmentText(claim) ? node.block(found.block) : undefined;
    },
  };
}
