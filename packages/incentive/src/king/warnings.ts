import { round6 } from "@tallyproof/core";
import type { Entry } from "../entry.js";
import type { Award } from "../mechanism.js";
import type { CrownChallenge, Exclusion, Warning } from "../weighing.js";
import { errorOf, fight, fightingScore, steadyFight } from "./band.js";
import type { KingParams } from "./params.js";

export function lockWarnings(champion: Entry, params: KingParams): Warning[] {
  const { id, hotkey, firstSeen, version } = champion;
  const perfect = { id, hotkey, firstSeen, version, score: 1, error: 0 };
  const { won, band } = fight(perfect, champion, params);
  if (won) return [];
  const score = fightingScore(champion);
  const facts = `Champion ${id} cannot be beaten: ${round6(score)} plus a band of ${round6(band)} leaves no room below 1.`;
  const canCap = params.headroomCap === null && score < 1;
  const mend = canCap ? "Set headroomCap to 0.5, or move" : "Move";
  return [{ code: "champion-unbeatable", message: `${facts} ${mend} to a harder version.` }];
}

/** Honest errors differ too, so only one of over twice the challenger's is named. */
export function widenedBandWarnings(
  champion: Entry,
  challenges: readonly CrownChallenge[],
  entries: readonly Entry[],
  params: KingParams,
): Warning[] {
  const lost = challenges.filter((it) => it.basis === "noise" && it.score > it.holderScore);
  for (const { challenger, holder, band } of lost) {
    const rival = holder === champion.id && entries.find(({ id }) => id === challenger);
    if (!rival || !steadyFight(rival, champion, params).won) continue;
    const widest = Math.max(errorOf(champion) ?? 0, errorOf(rival) ?? 0);
    if (widest <= 2 * (rival.error ?? 0)) continue;
    const message = `${champion.id} holds off ${challenger} only because an error of ${round6(widest)} widens the band to ${round6(band)}. One thrown run or one validator's outlier can do that. Under king-of-the-hill@2 neither can.`;
    return [{ code: "band-widened", message }];
  }
  return [];
}

/** The rule knows no starter kit, so half the champion's score stands in for it. */
export function cheapTailWarnings(champion: Entry, awards: readonly Award[]): Warning[] {
  const cheap = awards.find(({ entry }) => entry.score < champion.score / 2)?.entry;
  if (!cheap) return [];
  const message = `${cheap.id} is paid for a score of ${round6(cheap.score)}, under half the champion's. The tail pays any score, even the starter kit's. king-of-the-hill@2 takes a floor.`;
  return [{ code: "tail-has-no-floor", message }];
}

export function shortRunWarnings(unfit: readonly Exclusion[]): Warning[] {
  if (!unfit.some(({ reason }) => reason === "run-too-short")) return [];
  const message =
    "Nobody is paid, since no run is as long as Ditto's. Lower minSize and minCases, or use king-of-the-hill@2.";
  return [{ code: "runs-too-short", message }];
}
