import { anchorHead, readHyperparameters, type SubtensorNode } from "@tallyproof/chain";
import { warningsOf } from "@tallyproof/chain/internal";
import { parseTime } from "@tallyproof/core";
import { latestPolicy, openRound } from "@tallyproof/ledger";
import { type KeySigner, type RoundOptions, runRound } from "@tallyproof/validator";
import { logRoundEvent } from "../running/round-events.js";
import type { Life } from "../running/service.js";
import type { Desk } from "./desk.js";

/** The chain takes 31 commitments an epoch. */
const ANCHORS_AN_EPOCH = 25;

/** A round that ran long is followed by the next at once, which would leave a policy no gap. */
export const POLICY_GAP_MINUTES = 10;

/** Carries the open round on, and opens the next when it is due. */
export function keepRounds(
  desk: Desk,
  options: RoundOptions,
  roundMs: number,
  { monitor, signal, pollMs }: Life,
): Promise<void> {
  const { state } = desk;
  const closed = monitor.gauge("rounds_closed", "Rounds that have their weights.");
  const onEvent: RoundOptions["onEvent"] = (event) => {
    logRoundEvent(monitor, event);
    options.onEvent?.(event);
  };
  let closedAt = 0;
  return monitor.repeat("round", pollMs, async () => {
    const last = state.rounds.at(-1);
    closed.set(state.rounds.length - (openRound(state) ? 1 : 0));
    if (last?.closed && desk.now() - parseTime(last.openedAt) < roundMs * 1000) return;
    if (last?.closed) {
      if (desk.policyWaits && desk.now() - closedAt < POLICY_GAP_MINUTES * 60e6) return;
      desk.policyWaits = false;
    }
    const { status, round } = await runRound(desk, { ...options, signal, onEvent });
    if (status !== "closed") return;
    closedAt = desk.now();
    const weights = state.rounds.at(-1)?.closed?.record.weights;
    monitor.log("info", "round-closed", `Round ${round} is closed.`, { round, weights });
  });
}

/** Anchors the stored head whenever it has moved, as often as the chain allows. */
export function keepAnchoring(
  desk: Desk,
  node: SubtensorNode,
  signer: KeySigner,
  { monitor, signal, pollMs }: Life,
): Promise<void> {
  const { netuid } = latestPolicy(desk.state).subnet;
  const anchored = monitor.gauge("anchored_records", "Records that the newest anchor covers.");
  let last: { head: string; block: number } | undefined;
  let told = "";
  return monitor.repeat("anchor", pollMs, async () => {
    const { length, head } = desk.stored();
    if (last?.head !== head) {
      const settings = await readHyperparameters(node, { netuid });
      const warning = warningsOf(settings).join(" ");
      if (warning !== told && warning) monitor.log("warn", "subnet-settings", warning);
      told = warning;
      const blocksSince = (await node.finalised()).number - (last?.block ?? -Infinity);
      if (blocksSince < settings.tempo / ANCHORS_AN_EPOCH) return;
      const { number: block } = await anchorHead(node, signer, { netuid, length, head, signal });
      last = { head, block };
      monitor.log("info", "anchored", `Block ${block} anchors record ${length}.`, {
        length,
        ...last,
      });
    }
    anchored.set(length);
  });
}
