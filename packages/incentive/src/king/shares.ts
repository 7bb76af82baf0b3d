import { mean } from "@tallyproof/core";
import { type Entry, ownerOf } from "../entry.js";
import type { Award } from "../mechanism.js";
import { exclude, type Exclusion, type Reason } from "../weighing.js";
import { fight, fightingScore, ties } from "./band.js";
import type { KingParams } from "./params.js";

const SHORTLIST_SLACK = 16;

const CHAMPION: Reason = { reason: "champion", message: "It holds the crown." };
const TAIL: Reason = { reason: "tail", message: "It is among the best runners-up." };
const POOLED: Reason = { reason: "tie-pool", message: "It ties with others, who pool shares." };
const DEADLOCK: Reason = {
  reason: "deadlock-pool",
  message: "The champion cannot be beaten, so the entries that tie at the top split everything.",
};
const OUTRANKED: Reason = {
  reason: "outranked",
  message: "It is neither the champion nor among the paid runners-up.",
};
const PAID_ONCE: Reason = {
  reason: "paid-once",
  message: "Its miner is paid for another entry.",
};

/** The score that must be positive, and that orders the tail. */
export function rankingScore(entry: Entry, { rankBy }: KingParams): number {
  return rankBy === "score" ? entry.score : fightingScore(entry);
}

/**
 * Divides the emission between the champion and the tail.
 *
 * @param entries In order of seniority, which settles equal scores.
 */
export function shareOut(
  champion: Entry,
  entries: readonly Entry[],
  params: KingParams,
): { awards: Award[]; excluded: Exclusion[] } {
  const deadlocked = params.tiePooling ? deadlockPool(champion, entries, params) : undefined;
  const awards = lastOfEachHotkey(deadlocked ?? byRank(champion, entries, params));
  return { awards, excluded: unpaid(entries, awards) };
}

function unpaid(entries: readonly Entry[], awards: readonly Award[]): Exclusion[] {
  const paid = new Map(awards.map(({ entry }) => [entry.hotkey, entry]));
  const excluded: Exclusion[] = [];
  for (const entry of entries) {
    const paidFor = paid.get(entry.hotkey);
    if (paidFor !== entry) excluded.push(exclude(entry, paidFor ? PAID_ONCE : OUTRANKED));
  }
  return excluded;
}

function byRank(champion: Entry, entries: readonly Entry[], params: KingParams): Award[] {
  const { rankShares, championShare } = params;
  const places = rankShares ? rankShares.length - 1 : championShare < 1 ? params.tailSize : 0;
  const tail = bestRivals(champion, entries, places, params);
  const awards = [champion, ...tail].map((entry, rank) => {
    const even = rank === 0 ? championShare : (1 - championShare) / tail.length;
    const why = rank === 0 ? CHAMPION : TAIL;
    return { entry, share: rankShares?.[rank] ?? even, ...why, evidence: { rank: rank + 1 } };
  });
  return params.tiePooling ? poolTies(awards, params) : awards;
}

function sameMiner(a: Entry, b: Entry, { owners }: KingParams): boolean {
  return a.hotkey === b.hotkey || (owners !== "ignore" && ownerOf(a) === ownerOf(b));
}

/** The champion's `count` best rivals. Only a shortlist is ever sorted. */
function bestRivals(
  champion: Entry,
  entries: readonly Entry[],
  count: number,
  params: KingParams,
): Entry[] {
  let shortlist: Entry[] = [];
  let toBeat = -1;
  for (const entry of entries) {
    if (rankingScore(entry, params) <= toBeat || sameMiner(entry, champion, params)) continue;
    if (shortlist.push(entry) < 2 * count + SHORTLIST_SLACK) continue;
    shortlist = sortAndTake(shortlist, count, params);
    const last = shortlist[count - 1];
    if (last) toBeat = rankingScore(last, params);
  }
  return sortAndTake(shortlist, count, params);
}

/** The `count` best entries, the senior first among equals. */
function sortAndTake(entries: readonly Entry[], count: number, params: KingParams): Entry[] {
  const oncePerMiner = params.tiePooling || params.owners !== "ignore";
  const hotkeys = new Set<string>();
  const owners = new Set<string>();
  const chosen: Entry[] = [];
  const ranked = entries.toSorted((a, b) => rankingScore(b, params) - rankingScore(a, params));
  for (const entry of ranked) {
    if (chosen.length === count) break;
    if (oncePerMiner && (hotkeys.has(entry.hotkey) || owners.has(ownerOf(entry)))) continue;
    chosen.push(entry);
    hotkeys.add(entry.hotkey);
    if (params.owners !== "ignore") owners.add(ownerOf(entry));
  }
  return chosen;
}

/** Splits a ranking into unbroken runs, each of which ties with its first member. */
function tiedRuns<Item extends { entry: Entry }>(
  ranking: readonly Item[],
  params: KingParams,
): Item[][] {
  const runs: [Item, ...Item[]][] = [];
  for (const item of ranking) {
    const run = runs.at(-1);
    if (run && ties(item.entry, run[0].entry, params)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

function poolTies(awards: readonly Award[], params: KingParams): Award[] {
  return tiedRuns(awards, params).flatMap((run) => {
    const share = mean(run.map((award) => award.share));
    return run.length === 1 ? run : run.map((award) => ({ ...award, ...POOLED, share }));
  });
}

function deadlockPool(
  champion: Entry,
  entries: readonly Entry[],
  params: KingParams,
): Award[] | undefined {
  const ranking = sortAndTake(entries, Infinity, params).map((entry) => ({ entry }));
  const rival = ranking.find(({ entry }) => !sameMiner(entry, champion, params));
  if (!rival) return undefined;
  const { won, holderScore, band } = fight(rival.entry, champion, params);
  if (won || holderScore + band < 1) return undefined;
  const [top = []] = tiedRuns(ranking, params);
  if (top.length < 2) return undefined;
  return top.map(({ entry }) => ({ entry, share: 1 / top.length, ...DEADLOCK }));
}

/** Ditto writes shares into a map by hotkey, so a hotkey that ranks twice keeps the later one. */
function lastOfEachHotkey(awards: readonly Award[]): Award[] {
  const last = new Map(awards.map((award) => [award.entry.hotkey, award]));
  return awards.filter((award) => last.get(award.entry.hotkey) === award);
}
