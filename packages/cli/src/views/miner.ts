import type { CrownTarget, MinerExplanation } from "@tallyproof/incentive";
import { oneLine, paragraphs, percent } from "../terminal/text.js";
import { figure } from "./figures.js";
import { challengesView, exclusionsView, payoutsView, warningView } from "./weighing.js";

/** Why one miner gets what it gets, and what it takes to win. */
export function minerView(miner: MinerExplanation, limit = Infinity): string {
  const standing = {
    champion: `is champion, with ${percent(miner.weight)} of the weight`,
    paid: `gets ${percent(miner.weight)} of the weight`,
    unpaid: "gets nothing",
    "no-entries": "has no entries",
  }[miner.status];
  return paragraphs(
    `Under ${miner.mechanism}, ${oneLine(miner.hotkey)} ${standing}.`,
    payoutsView(miner.payouts),
    exclusionsView(miner.excluded, limit),
    challengesView(miner.challenges, limit),
    targetView(miner.toWin),
    ...miner.warnings.map(warningView),
  );
}

function targetView(target: CrownTarget): string {
  const who = target.for === "rival" ? "a rival" : "a new submission from this miner";
  const assuming =
    target.like === null ? "" : `, with the error and cost of entry ${oneLine(target.like)}`;
  return target.score === null
    ? `Not even a score of 1 would take the crown for ${who}${assuming}.`
    : `To take the crown, ${who} needs ${figure(target.score)}${assuming}.`;
}
