import type { RevealOutcome, SentWeights, ValidatorWeights, WeightsPlan } from "@tallyproof/chain";
import type { OnChain } from "../chain/verify.js";
import { table } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";
import { payloadView } from "./weighing.js";

/** What would be sent, and how. */
export function planView(plan: WeightsPlan, round: number | undefined): string {
  const whose = round === undefined ? "The weights" : `The weights of round ${round}`;
  const how = plan.hyperparameters.commitReveal ? "a time-locked commit" : "a plain call";
  const wait =
    plan.status === "ready" && plan.waitBlocks > 0
      ? `, ${plural(plan.waitBlocks, "block")} from now`
      : "";
  return [
    `${whose}, on the uids of block ${plan.block.number}, by ${how}${wait}:`,
    ...Object.entries(plan.swapped).map(([from, to]) => `${from} was swapped for ${to}.`),
    payloadView(plan),
  ].join("\n");
}

/** What became of a call. With no outcome, its reveal was not awaited. */
export function sentView(
  { block, commit }: SentWeights,
  outcome: RevealOutcome | undefined,
): string {
  if (!outcome)
    return `Committed in block ${block.number}. The reveal near block ${commit?.revealBlock ?? ""} is not confirmed.`;
  if (outcome.status === "set") return `SET. The weights count from block ${outcome.block}.`;
  return `LOST. The chain dropped the commit in block ${outcome.block}, and the earlier weights stand. Send them again.`;
}

function standingOf({ status, round }: ValidatorWeights): string {
  const words = {
    same: "the ledger's",
    behind: `those of round ${round ?? ""}`,
    other: "OTHER",
    none: "none",
  };
  return words[status];
}

/** The anchors, and each validator's weights beside the ledger's. */
export function onChainView({ anchors, validators, warnings }: OnChain): string {
  const rows = validators.map((each) => [
    each.uid ?? "-",
    each.hotkey,
    standingOf(each),
    each.difference === undefined ? "-" : percent(each.difference),
  ]);
  return paragraphs(
    anchors.checked > 0
      ? `The chain holds ${plural(anchors.checked, "true anchor")}, up to record ${anchors.records}.`
      : "The chain holds no true anchor of this ledger.",
    rows.length > 0 && table(["uid", "validator", "weights", "differ by"], rows),
    warnings.map((warning) => oneLine(`Warning: ${warning}`)).join("\n"),
  );
}
