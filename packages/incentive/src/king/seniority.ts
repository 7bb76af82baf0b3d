import { type Entry, ownerOf } from "../entry.js";
import { exclude, type Exclusion } from "../weighing.js";
import { errorOf, fight, fightingScore } from "./band.js";
import type { KingParams } from "./params.js";

/** One entry for each owner, in order of seniority. */
export interface Lineup {
  readonly entries: readonly Entry[];
  readonly superseded: readonly Exclusion[];
}

/**
 * Keeps each owner's best entry, in the place of the owner's earliest one within the band of it.
 * A small improvement so keeps its seniority, and early junk buys none.
 *
 * @param entries In order of arrival.
 */
export function bestOfEachOwner(entries: readonly Entry[], params: KingParams): Lineup {
  const bests = bestsByOwner(entries);
  if (bests.size === entries.length) return { entries, superseded: [] };

  const placed = new Set<Entry>();
  const superseded: Exclusion[] = [];
  for (const entry of entries) {
    const best = bests.get(ownerOf(entry)) ?? entry;
    const isSenior = !placed.has(best) && (entry === best || withinBand(entry, best, params));
    if (isSenior) placed.add(best);
    if (entry !== best) superseded.push(supersede(entry, best, isSenior));
  }
  return { entries: [...placed], superseded };
}

/** The earlier entry wins a tie. */
export function bestsByOwner(entries: readonly Entry[]): Map<string, Entry> {
  const bests = new Map<string, Entry>();
  for (const entry of entries) {
    const best = bests.get(ownerOf(entry));
    if (!best || fightingScore(entry) > fightingScore(best)) bests.set(ownerOf(entry), entry);
  }
  return bests;
}

function withinBand(earlier: Entry, best: Entry, params: KingParams): boolean {
  // A miner can make junk as noisy as it likes, so the earlier error never widens this band
  // beyond the best entry's own.
  const error = Math.min(errorOf(earlier) ?? 0, errorOf(best) ?? 0);
  const { id, hotkey, firstSeen, version } = earlier;
  const steadied = { id, hotkey, firstSeen, version, score: fightingScore(earlier), error };
  const { band } = fight(steadied, best, params);
  return fightingScore(best) - steadied.score <= band;
}

export function supersede(entry: Entry, best: Entry, lendsSeniority: boolean): Exclusion {
  const seniority = lendsSeniority ? ", which keeps this one's seniority" : "";
  return exclude(entry, {
    reason: "superseded",
    message: `Its owner's best entry is ${best.id}${seniority}.`,
    evidence: { by: best.id, lendsSeniority },
  });
}
