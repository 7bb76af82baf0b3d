import { burnRefusal } from "@tallyproof/incentive";
import { latestPolicy, type LedgerState } from "@tallyproof/ledger";
import { COMMITMENT_PREFIX, shortId } from "@tallyproof/ledger/internal";
import type { SubtensorNode } from "../node/node.js";
import { readCommitments } from "../subnet/commitments.js";
import { readHyperparameters, warningsOf } from "../subnet/hyperparameters.js";
import { readMetagraph } from "../subnet/metagraph.js";
import { compareWeights, type ValidatorWeights } from "./compare-weights.js";

/** What the chain shows today beside a ledger. None of it makes the ledger wrong. */
export interface ChainStanding {
  readonly validators: readonly ValidatorWeights[];
  /** A consensus other than Yuma, a burn that would be paid, and commitments that were never recorded. */
  readonly warnings: readonly string[];
}

/** Shows which validators set other weights than the ledger's, and what else its owner should know. */
export async function standingOnChain(
  node: SubtensorNode,
  state: LedgerState,
): Promise<ChainStanding> {
  const { subnet, incentive } = latestPolicy(state);
  const graph = await readMetagraph(node, subnet);
  const query = { netuid: subnet.netuid, block: graph.block.number };
  const [validators, settings, commitments] = await Promise.all([
    compareWeights(node, state, graph),
    readHyperparameters(node, query),
    readCommitments(node, query),
  ]);
  const burn = incentive.burn && burnRefusal(incentive.burn.hotkey, graph);
  const unrecorded = graph.neurons.flatMap(({ hotkey }) => {
    const { text = "", block = 0 } = commitments.get(hotkey) ?? {};
    const id = text.startsWith(COMMITMENT_PREFIX) ? text.slice(COMMITMENT_PREFIX.length) : "";
    if (!/^[0-9a-f]{64}$/.test(id) || state.submissions.has(id)) return [];
    return `In block ${block}, ${hotkey} committed to submission ${shortId(id)}, which the ledger lacks.`;
  });
  return {
    validators,
    warnings: [...warningsOf(settings), ...(burn ? [burn.message] : []), ...unrecorded],
  };
}
