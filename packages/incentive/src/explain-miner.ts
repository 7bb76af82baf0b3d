import { formatTime, parseTime, sum } from "@tallyproof/core";
import { checkKind } from "@tallyproof/core/internal";
import { inOrderOfArrival } from "./arrival.js";
import { type Entry, highestVersionOf, latestTimeOf, readEntries } from "./entry.js";
import { checkMechanism, type Mechanism, type WeighContext } from "./mechanism.js";
import { readContext } from "./screen.js";
import type { CrownChallenge, Exclusion, Payout, Warning, Weighing } from "./weighing.js";

/** What a new submission must score to become champion. */
export interface CrownTarget {
  /** `miner`, or `rival` if the miner holds the crown: then this is what someone else needs. */
  readonly for: "miner" | "rival";
  /** It wins, and a millionth less does not. Null if not even 1 wins. */
  readonly score: number | null;
  /** The entry whose error and cost the new submission was assumed to have, if any. */
  readonly like: string | null;
}

/** Why one miner gets what it gets. */
export interface MinerExplanation {
  readonly hotkey: string;
  readonly mechanism: string;
  readonly status: "champion" | "paid" | "unpaid" | "no-entries";
  readonly weight: number;
  readonly champion: Weighing["champion"];
  readonly payouts: readonly Payout[];
  readonly excluded: readonly Exclusion[];
  /** Those that it fought, on either side. */
  readonly challenges: readonly CrownChallenge[];
  readonly toWin: CrownTarget;
  readonly warnings: readonly Warning[];
}

// Published scores have six decimals.
const SCORE_STEPS = 1e6;

/**
 * Explains one miner's weight, and finds the score that would take the crown. It does so by
 * weighing trial submissions, so it holds for any mechanism, your own included.
 */
export function explainMiner(
  mechanism: Mechanism,
  given: readonly Entry[],
  hotkey: string,
  stated: WeighContext = {},
): MinerExplanation {
  checkMechanism(mechanism);
  checkKind("hotkey", hotkey, "text");
  const [entries, context] = [readEntries(given), readContext(stated)];
  const weighing = mechanism.weigh(entries, context);
  const own = inOrderOfArrival(entries.filter((entry) => entry.hotkey === hotkey));
  const ids = new Set(own.map(({ id }) => id));
  const payouts = weighing.payouts.filter(({ id }) => ids.has(id));
  const reigns = weighing.champion?.hotkey === hotkey;

  const champion = entries.find(({ id }) => id === weighing.champion?.id);
  const latest = reigns ? undefined : own.at(-1);
  const contender = reigns
    ? { hotkey: unusedName(entries.flatMap((entry) => [entry.hotkey, entry.owner ?? ""])) }
    : { hotkey, owner: latest?.owner, identities: latest?.identities };
  const like = latest ?? champion;
  const wins = trialOf(mechanism, entries, context, contender, like);

  const otherwise = payouts.length > 0 ? "paid" : own.length > 0 ? "unpaid" : "no-entries";
  return {
    hotkey,
    mechanism: weighing.mechanism,
    status: reigns ? "champion" : otherwise,
    weight: sum(payouts.map(({ weight }) => weight)),
    champion: weighing.champion,
    payouts,
    excluded: weighing.excluded.filter(({ id }) => ids.has(id)),
    challenges: weighing.challenges.filter((c) => ids.has(c.challenger) || ids.has(c.holder)),
    toWin: {
      for: reigns ? "rival" : "miner",
      score: leastWinning(wins, champion?.score ?? 0),
      like: like?.id ?? null,
    },
    warnings: weighing.warnings,
  };
}

/** Whether an original, full-size submission that arrived now with a given score would win. */
function trialOf(
  mechanism: Mechanism,
  entries: readonly Entry[],
  context: WeighContext,
  contender: Pick<Entry, "hotkey" | "owner" | "identities">,
  like: Entry | undefined,
): (score: number) => boolean {
  const stated = context.now === undefined ? 0 : parseTime(context.now);
  const now = formatTime(Math.max(stated, latestTimeOf(entries) + 1));
  const id = unusedName(entries.map((entry) => entry.id));
  const originals = entries.filter((entry) => entry.duplicateOf === undefined);
  const version = context.version ?? highestVersionOf(originals);
  const { error, spread, cost, challenge } = like ?? {};
  const trial = { id, ...contender, firstSeen: now, version, error, spread, cost, challenge };
  const registered = context.registered && [...context.registered, contender.hotkey];
  return (score) =>
    mechanism.weigh([...entries, { ...trial, score }], { ...context, now, registered }).champion
      ?.id === id;
}

function leastWinning(wins: (score: number) => boolean, championScore: number): number | null {
  if (!wins(1)) return null;
  // From the champion's score up where possible: below it, seniority can make a narrow range win.
  const level = Math.floor(championScore * SCORE_STEPS);
  let losing = wins(level / SCORE_STEPS) ? -1 : level;
  let winning = losing < 0 ? level : SCORE_STEPS;
  while (winning - losing > 1) {
    const middle = Math.floor((losing + winning) / 2);
    if (wins(middle / SCORE_STEPS)) winning = middle;
    else losing = middle;
  }
  return winning / SCORE_STEPS;
}

function unusedName(names: readonly string[]): string {
  const taken = new Set(names);
  let name = "trial";
  while (taken.has(name)) name += "'";
  return name;
}
