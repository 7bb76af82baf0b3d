import { sum } from "@tallyproof/core";
import { latestPolicy, type LedgerState } from "@tallyproof/ledger";
import type { SubtensorNode } from "../node/node.js";
import { type Metagraph, readWeights } from "../subnet/metagraph.js";
import { followSwaps } from "../weights/plan.js";
import { weightsOfRound } from "./request.js";

const ROUNDS_SEARCHED = 48;
// What rounding to u16 can move between two rows of 256 weights.
const ROUNDING = 0.002;

/** How one validator's weights on the chain stand to the ledger's. */
export interface ValidatorWeights {
  readonly hotkey: string;
  readonly uid: number | null;
  /** `behind`: those of an earlier round, as is usual until a commit is revealed. */
  readonly status: "same" | "behind" | "other" | "none";
  /** The newest round whose weights these are. */
  readonly round?: number;
  /** The share of its weight that goes elsewhere than in the last closed round, from 0 to 1. */
  readonly difference?: number;
}

function distance(a: readonly number[], b: readonly number[]): number {
  const [totalA, totalB] = [sum(a), sum(b)];
  if (totalA === 0 || totalB === 0) return totalA === totalB ? 0 : 1;
  return sum(a.map((value, uid) => Math.abs(value / totalA - (b[uid] ?? 0) / totalB))) / 2;
}

/** Each uid that has set weights, and each of the policy's validators. */
export async function compareWeights(
  node: SubtensorNode,
  state: LedgerState,
  graph: Metagraph,
): Promise<ValidatorWeights[]> {
  const { netuid, neurons } = graph;
  const { validators, onChain } = latestPolicy(state);
  const query = { netuid, mechanismId: onChain?.mechanismId, block: graph.block.number };
  const rows = await readWeights(node, query);
  const rounds = state.rounds.slice(-ROUNDS_SEARCHED).toReversed();
  const expected = rounds.flatMap((round) => {
    const request = weightsOfRound(state, round);
    if (!request) return [];
    const { weights } = followSwaps(request, graph);
    return { round: round.number, byUid: neurons.map(({ hotkey }) => weights[hotkey] ?? 0) };
  });
  const [latest] = expected;
  if (!latest) return [];

  const setters = neurons.filter(({ uid }) => rows.has(uid)).map(({ hotkey }) => hotkey);
  return [...new Set([...setters, ...validators])].map((hotkey): ValidatorWeights => {
    const uid = neurons.find((neuron) => neuron.hotkey === hotkey)?.uid ?? null;
    const row = new Map(uid === null ? [] : rows.get(uid));
    if (row.size === 0) return { hotkey, uid, status: "none" };
    const set = neurons.map((neuron) => row.get(neuron.uid) ?? 0);
    const match = expected.find(({ byUid }) => distance(set, byUid) <= ROUNDING);
    const status = match === latest ? "same" : match ? "behind" : "other";
    return { hotkey, uid, status, round: match?.round, difference: distance(set, latest.byUid) };
  });
}
