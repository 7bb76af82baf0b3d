import { formatTime, parseTime } from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import fc from "fast-check";
import type { Entry, Weighing } from "../src/index.js";

/** The time `hours` after the first entry of a test. */
export function at(hours: number): string {
  return formatTime(parseTime("2026-07-01T00:00:00Z") + hours * HOUR);
}

/** Entries an hour apart. The hotkey is the id without its digits, so `a1` and `a2` are one miner's. */
export function entries(
  rows: Record<string, number | (Partial<Entry> & { score: number })>,
): Entry[] {
  return Object.entries(rows).map(([id, row], index) => ({
    id,
    hotkey: id.replace(/\d+$/, ""),
    firstSeen: at(index),
    ...(typeof row === "number" ? { score: row } : row),
  }));
}

/** The reason for each entry that earns nothing. */
export function reasons({ excluded }: Weighing): Record<string, string> {
  return Object.fromEntries(excluded.map(({ id, reason }) => [id, reason]));
}

/** Each paid entry's share, to nine decimals. */
export function shares({ payouts }: Weighing): Record<string, number> {
  return Object.fromEntries(payouts.map(({ id, share }) => [id, Number(share.toFixed(9))]));
}

const share = fc.integer({ min: 0, max: 40 }).map((step) => step / 40);

/** Few hotkeys, times and scores, so that they often collide. */
export const anyEntries: fc.Arbitrary<Entry[]> = fc
  .array(
    fc.record(
      {
        hotkey: fc.constantFrom("a", "b", "c", "d", "e", "f", "__proto__", "constructor"),
        score: share,
        firstSeen: fc.nat(6).map((days) => at(days * 72)),
        owner: fc.constantFrom("a", "x", "y", "z"),
        error: share.map((error) => error / 20),
        confirmedScore: share,
        seedScores: fc.record({ 1: share, 2: share, 10: share }, { requiredKeys: [] }),
        cost: share,
        similarity: share,
      },
      { requiredKeys: ["hotkey", "score", "firstSeen"] },
    ),
    { maxLength: 12 },
  )
  .map((rows) => rows.map((row, index) => ({ id: `e${index}`, ...row })));
