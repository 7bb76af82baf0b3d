import { canonicalJson } from "@tallyproof/core";
import { isSameNeuron } from "../records/chain.js";
import type { RecordBody } from "../records/record.js";
import type { LedgerState } from "./state.js";

/**
 * The same body, holding the very objects of the round before wherever it repeats them. A state
 * then grows with what changed, in memory and in a checkpoint.
 */
export function shareUnchanged({ rounds }: LedgerState, body: RecordBody): RecordBody {
  if (body.type === "round") {
    const before = rounds.at(-1)?.chain.neurons ?? [];
    const earlier = [...before];
    const after = body.chain.neurons.map((neuron, uid) => {
      const known = earlier[uid];
      return isSameNeuron(neuron, known) ? known : neuron;
    });
    const isSame = after.length === earlier.length && after.every((it, uid) => it === earlier[uid]);
    // A checkpoint stores a frozen list as a difference from the one before.
    return { ...body, chain: { ...body.chain, neurons: isSame ? before : Object.freeze(after) } };
  }
  const paid = body.type === "weights" && rounds.at(-2)?.closed?.record;
  if (!paid) return body;
  const same = <Value>(now: Value, before: Value): Value =>
    canonicalJson(now) === canonicalJson(before) ? before : now;
  return {
    ...body,
    weights: same(body.weights, paid.weights),
    payload: same(body.payload, paid.payload),
  };
}
