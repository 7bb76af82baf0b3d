import { explainMiner, mechanismFromConfig, type MinerExplanation } from "@tallyproof/incentive";
import {
  type LedgerState,
  summariseLedger,
  weighLedger,
  type WeighOptions,
} from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { Context, Result } from "../command.js";
import { readLedgerOrFile } from "../files/ledger-folder.js";
import { findMiner } from "../project/find.js";
import { paragraphs } from "../terminal/text.js";
import { runsView, standingsView } from "../views/ledger.js";
import { minerView } from "../views/miner.js";
import { parseScores, UNNAMED_BURN_HOTKEY } from "./read-scores.js";

/** Why one miner of a ledger gets what it gets, down to each run, and what it needs to win. */
export function explainLedgerMiner(
  state: LedgerState,
  typed: string,
  options: WeighOptions = {},
): Result {
  const hotkey = findMiner(state, typed);
  const { mechanism, entries, context } = weighLedger(state, options);
  const miner = explainMiner(mechanism, entries, hotkey, context);
  const submissions = summariseLedger(state, options).submissions.filter(
    (it) => it.hotkey === hotkey,
  );
  // The standings say what became of each submission, also of those that were never weighed.
  const status = submissions.length > 0 && miner.status === "no-entries" ? "unpaid" : miner.status;
  const brief = { ...miner, status, payouts: [], excluded: [] };
  return {
    json: { ...miner, status, submissions },
    text: () =>
      paragraphs(
        runsView(submissions),
        submissions.length > 0 && standingsView(submissions),
        minerView(withShortIds(brief)),
      ),
  };
}

function withShortIds(miner: MinerExplanation): MinerExplanation {
  const { challenges, toWin } = miner;
  return {
    ...miner,
    challenges: challenges.map((it) => ({
      ...it,
      challenger: shortId(it.challenger),
      holder: shortId(it.holder),
    })),
    toWin: { ...toWin, like: toWin.like === null ? null : shortId(toWin.like) },
  };
}

/** Explains a miner in a ledger, or in any list of scores that `weights` reads. */
export async function explainMinerIn(
  location: string,
  miner: string,
  context: Context,
): Promise<Result> {
  const read = await readLedgerOrFile(location, {}, context);
  if (!(read instanceof Uint8Array)) return explainLedgerMiner(read, miner);
  const { entries, config, burnShare, now } = parseScores(read, location, (message) => {
    context.note(message);
  });
  const burn = burnShare ? { share: burnShare, hotkey: UNNAMED_BURN_HOTKEY } : undefined;
  const mechanism = mechanismFromConfig({ mechanism: "king-of-the-hill", ...config, burn });
  const explanation = explainMiner(mechanism, entries, miner, { now });
  return { json: explanation, text: () => minerView(explanation) };
}
