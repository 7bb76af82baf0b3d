import {
  ChainRefusal,
  checkReveal,
  planWeights,
  type SentWeights,
  sendWeights,
  type SubtensorNode,
} from "@tallyproof/chain";
import { canonicalJson } from "@tallyproof/core";
import type { KeySigner } from "@tallyproof/validator";
import type { Life } from "../running/service.js";
import type { Kept, Sending, Verified } from "./memory.js";

/**
 * Sends the last verified weights when they or their uids change, and once an epoch besides, since
 * the chain stops counting a validator that falls silent. It needs nothing of the keeper.
 */
export function keepWeightsSet(
  node: SubtensorNode,
  validator: KeySigner,
  { verified, sending }: { verified: Kept<Verified>; sending: Kept<Sending> },
  { monitor, signal, pollMs }: Life,
): Promise<void> {
  const confirmed = monitor.gauge(
    "weights_set_block",
    "The block in which weights last took effect.",
  );
  let told = "";

  async function confirm({ pending, last }: Sending): Promise<Sending> {
    const waiting: SentWeights[] = [];
    for (const sent of pending) {
      const { status, block } = await checkReveal(node, sent);
      const fields = { block, sentIn: sent.block.number, payload: sent.payload };
      if (status === "pending") {
        waiting.push(sent);
      } else if (status === "set") {
        confirmed.set(block);
        monitor.log("info", "weights-set", `The weights count from block ${block}.`, fields);
      } else {
        monitor.log(
          "error",
          "weights-lost",
          "The chain dropped a commit without revealing it.",
          fields,
        );
        if (last?.block.hash === sent.block.hash) last = undefined;
      }
    }
    return { pending: waiting, last };
  }

  return monitor.repeat("weights", pollMs, async () => {
    const { pending, last } = await confirm(sending.value ?? { pending: [] });
    await sending.set({ pending, last });
    const request = verified.value?.weights;
    if (!request) return;
    const plan = await planWeights(node, request, validator.address);
    const warning = plan.warnings.join(" ");
    if (warning !== told && warning) monitor.log("warn", "subnet-settings", warning);
    told = warning;
    if (plan.status === "refused") throw new ChainRefusal(plan.reason, plan.message);

    const isFresh =
      last !== undefined &&
      canonicalJson(last.payload) === canonicalJson(plan.payload) &&
      plan.block.number - last.block.number < plan.hyperparameters.tempo;
    // Waiting here and not in sendWeights lets a newer round's weights take the turn.
    if (isFresh || plan.waitBlocks > 0) return;
    const sent = await sendWeights(node, validator, request, { signal });
    await sending.set({ pending: [...pending, sent], last: sent });
    const { round } = request;
    const { dropped, swapped } = plan;
    const fields = { round, block: sent.block.number, payload: sent.payload, dropped, swapped };
    monitor.log("info", "weights-sent", `Sent the weights of round ${round}.`, fields);
  });
}
