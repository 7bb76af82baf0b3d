import { exp, mean, standardError } from "@tallyproof/core";
import { clamp, compareText } from "@tallyproof/core/internal";
import { type Entry, versionOf } from "../entry.js";
import type { CrownChallenge } from "../weighing.js";
import type { KingParams } from "./params.js";

/** The score that fights for the crown. */
export function fightingScore(entry: Entry): number {
  return entry.confirmedScore ?? entry.score;
}

/** The larger of the run's error and the spread between validators, if either is known. */
export function errorOf({ error, spread }: Entry): number | undefined {
  return error === undefined ? spread : Math.max(error, spread ?? 0);
}

/** Decides one challenge. */
export function fight(challenger: Entry, holder: Entry, params: KingParams): CrownChallenge {
  const paired = pairUp(challenger, holder, params);
  const holderScore = paired?.holderScore ?? fightingScore(holder);
  const score = paired ? holderScore + paired.lead : fightingScore(challenger);

  const relative = params.marginKind === "relative";
  const margin = relative ? holderScore * params.margin : params.margin;
  const noise = paired
    ? Math.min(params.z * paired.error, 2 * margin)
    : params.z * errorOfDifference(challenger, holder);
  let band = Math.max(margin, noise);
  let basis = noise <= margin ? "margin" : paired ? "paired-noise" : "noise";

  if (Math.min(versionOf(challenger), versionOf(holder)) >= params.narrowFromVersion) {
    band *= decayAt(holderScore, params);
    const cap = params.headroomCap === null ? Infinity : params.headroomCap * (1 - holderScore);
    if (cap < band) [band, basis] = [cap, "headroom"];
  }
  // Equal in algebra, but not in doubles. Each form is the one that Ditto uses with that margin.
  const won = relative ? score - holderScore > band : score > holderScore + band;
  return { challenger: challenger.id, holder: holder.id, score, holderScore, band, basis, won };
}

/**
 * Decides a challenge with a band that neither the holder nor a validator has a say in. The
 * challenger's own run gives the error of both sides, and the spread between validators is unused.
 */
export function steadyFight(challenger: Entry, holder: Entry, params: KingParams): CrownChallenge {
  const steadied = (entry: Entry): Entry => {
    const { id, hotkey, firstSeen, version } = entry;
    return { id, hotkey, firstSeen, version, score: fightingScore(entry), error: challenger.error };
  };
  return fight(steadied(challenger), steadied(holder), params);
}

/** Whether two entries have the same score, or cannot be told apart on their shared seeds. */
export function ties(a: Entry, b: Entry, params: KingParams): boolean {
  if (fightingScore(a) === fightingScore(b)) return true;
  const paired = pairUp(a, b, params);
  return paired !== undefined && Math.abs(paired.lead) <= params.z * paired.error;
}

function errorOfDifference(a: Entry, b: Entry): number {
  const first = errorOf(a);
  const second = errorOf(b);
  if (first === undefined || second === undefined) return 0;
  return Math.sqrt(first * first + second * second);
}

function decayAt(holderScore: number, { bandDecay, bandDecayAbove }: KingParams): number {
  if (bandDecay === 0) return 1;
  return exp(-bandDecay * (clamp(holderScore, bandDecayAbove, 1) - bandDecayAbove));
}

/** Two entries compared on the seeds that both ran, which cancels each seed's luck. */
interface Paired {
  readonly holderScore: number;
  readonly lead: number;
  readonly error: number;
}

function pairUp(challenger: Entry, holder: Entry, params: KingParams): Paired | undefined {
  const own = challenger.seedScores;
  if (!params.pairedSeeds || params.z === 0 || !own || !holder.seedScores) return undefined;
  const shared = Object.entries(holder.seedScores)
    .filter(([seed]) => Object.hasOwn(own, seed))
    // Ascending for decimal seeds, which may be too big for a number.
    .sort(([a], [b]) => a.length - b.length || compareText(a, b));
  if (shared.length < 2) return undefined;
  const leads = shared.map(([seed, score]) => (own[seed] ?? 0) - score);
  const holderScore = mean(shared.map(([, score]) => score));
  return { holderScore, lead: mean(leads), error: standardError(leads) };
}
