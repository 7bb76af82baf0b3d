import { groupBy } from "@tallyproof/core";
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
  const owners = groupBy(entries, ownerOf);
  if (owners.size === entries.length) return { entries, superseded: [] };

  const superseded: Exclusion[] = [];
  const standIns = new Map<Entry, Entry>();
  for (const own of owners.values()) {
    const best = own.reduce((a, b) => (fightingScore(b) > fightingScore(a) ? b : a));
    const senior = own.find((entry) => entry === best || withinBand(entry, best, params)) ?? best;
    standIns.set(senior, best);
    for (const entry of own) {
      if (entry !== best) superseded.push(supersede(entry, best, entry === senior));
    }
  }
  return { entries: entries.flatMap((entry) => standIns.get(entry) ?? []), superseded };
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

function supersede(entry: Entry, best: Entry, lendsSeniority: boolean): Exclusion {
  const seniority = lendsSeniority ? ", which keeps this one's seniority" : "";
  return exclude(entry, {
    reason: "superseded",
    message: `Its owner's best entry is ${best.id}${seniority}.`,
    evidence: { by: best.id, lendsSeniority },
  });
}
