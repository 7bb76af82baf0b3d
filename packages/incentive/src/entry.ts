import { fields, InputError, parseTime, RUN_SIZES, type RunSize } from "@tallyproof/core";
import {
  checkKind,
  checkNumber,
  checkObject,
  isRecord,
  wrongArgument,
} from "@tallyproof/core/internal";
import * as z from "zod";

/** One scored submission. Every mechanism takes this shape and reads the fields that it needs. */
export interface Entry {
  /** The submission's id. No two entries share one. */
  readonly id: string;
  /** Who is paid. */
  readonly hotkey: string;
  /** Who holds the hotkey, such as its coldkey. Default: the hotkey. */
  readonly owner?: string;
  /** From 0 to 1. */
  readonly score: number;
  /** When it was submitted, in RFC 3339. */
  readonly firstSeen: string;
  /** When its score became final. Approvals and ageing count from here. Default: `firstSeen`. */
  readonly scoredAt?: string;
  /** The standard error of its run. */
  readonly error?: number;
  /** The standard error between its validators. The larger of the two errors counts. */
  readonly spread?: number;
  /** The size of its run. */
  readonly size?: RunSize;
  /** How many cases its run had. */
  readonly cases?: number;
  /** Scores are comparable only within one version. Default 1. */
  readonly version?: number;
  /** The id of the submission that it copies. A copy earns nothing. */
  readonly duplicateOf?: string;
  /** King of the hill: its score after repeated runs, which fights for the crown instead. */
  readonly confirmedScore?: number;
  /** King of the hill: its score on each seed that it shares with rivals. */
  readonly seedScores?: Readonly<Record<string, number>>;
  /** Ridges: its mean cost for one problem. */
  readonly cost?: number;
  /** Ridges: a reward already fixed at an approval, which stands in place of a computed one. */
  readonly reward?: number;
  /** RedTeam: its highest similarity to another miner's work, from 0 to 1. */
  readonly similarity?: number;
  /** RedTeam: the challenge that it answers. */
  readonly challenge?: string;
  /** RedTeam: what else ties it to one person, such as an IP address or a Docker user. */
  readonly identities?: readonly string[];
}

/** The schema of an {@link Entry}. */
export function entrySchema(): z.ZodType<Entry> {
  const name = z.string().min(1);
  const amount = z.number().min(0).optional();
  return z.object({
    id: name,
    hotkey: name,
    owner: name.optional(),
    score: fields.share(),
    firstSeen: fields.time(),
    scoredAt: fields.time().optional(),
    error: amount,
    spread: amount,
    size: z.enum(RUN_SIZES).optional(),
    cases: z.int().min(0).optional(),
    version: z.int().min(0).optional(),
    duplicateOf: name.optional(),
    confirmedScore: fields.share().optional(),
    seedScores: z.record(z.string(), fields.share()).optional(),
    cost: amount,
    reward: amount,
    similarity: fields.share().optional(),
    challenge: name.optional(),
    identities: z.array(name).optional(),
  });
}

export const ownerOf = (entry: Entry): string => entry.owner ?? entry.hotkey;
export const versionOf = (entry: Entry): number => entry.version ?? 1;

/** When an entry's score became final, in microseconds. */
export function scoredTimeOf(entry: Entry): number {
  return parseTime(entry.scoredAt ?? entry.firstSeen, `scoredAt of entry ${entry.id}`);
}

/** The last moment that any entry names, in microseconds. 0 for no entries. */
export function latestTimeOf(entries: readonly Entry[]): number {
  return entries.reduce(
    (latest, entry) => Math.max(latest, parseTime(entry.firstSeen), scoredTimeOf(entry)),
    0,
  );
}

/** The highest version among the entries. */
export function highestVersionOf(entries: readonly Entry[]): number {
  return entries.reduce((highest, entry) => Math.max(highest, versionOf(entry)), 0);
}

/** Checks entries from a caller, and reads null as absent. */
export function readEntries(given: readonly Entry[]): readonly Entry[] {
  const ids = new Set<string>();
  return Array.from(checkKind("entries", given, "a list"), (unread, index) => {
    const entry =
      isRecord(unread) && !hasNull(unread) ? unread : checkObject(`entries[${index}]`, unread);
    checkTexts(entry, index);
    checkNumbers(entry);
    const before = ids.size;
    if (ids.add(entry.id).size > before) return entry;
    const problem = `Two entries have the id ${JSON.stringify(entry.id)}`;
    throw new InputError("DUPLICATE_ID", `${problem}. Give each submission its own.`);
  });
}

function hasNull(entry: Readonly<Record<string, unknown>>): boolean {
  for (const field in entry) if (entry[field] === null) return true;
  return false;
}

function checkTexts(entry: Entry, index: number): void {
  const { id, hotkey, firstSeen, size, identities } = entry;
  if (typeof id !== "string") checkKind(`id of entries[${index}]`, id, "text");
  if (!hotkey) throw wrongArgument(`hotkey of entry ${id}`, hotkey, "the key that is paid");
  checkText(entry, "hotkey", hotkey);
  checkText(entry, "firstSeen", firstSeen);
  checkText(entry, "owner", entry.owner ?? "");
  checkText(entry, "scoredAt", entry.scoredAt ?? "");
  checkText(entry, "duplicateOf", entry.duplicateOf ?? "");
  checkText(entry, "challenge", entry.challenge ?? "");
  if (size !== undefined && !RUN_SIZES.includes(size)) {
    throw wrongArgument(`size of entry ${id}`, size, `one of ${RUN_SIZES.join(", ")}`);
  }
  if (identities === undefined) return;
  for (const identity of checkKind(`identities of entry ${id}`, identities, "a list")) {
    checkText(entry, "An identity", identity);
  }
}

function checkText(entry: Entry, field: string, value: unknown): void {
  if (typeof value !== "string")
    throw wrongArgument(`${field} of entry ${entry.id}`, value, "text");
}

function checkNumbers(entry: Entry): void {
  checkField(entry, "score", entry.score, 1);
  checkField(entry, "confirmedScore", entry.confirmedScore ?? 0, 1);
  checkField(entry, "similarity", entry.similarity ?? 0, 1);
  checkField(entry, "error", entry.error ?? 0);
  checkField(entry, "spread", entry.spread ?? 0);
  checkField(entry, "cases", entry.cases ?? 0);
  checkField(entry, "version", entry.version ?? 0);
  checkField(entry, "cost", entry.cost ?? 0);
  checkField(entry, "reward", entry.reward ?? 0);
  if (entry.seedScores === undefined) return;
  const seedScores = checkKind(`seedScores of entry ${entry.id}`, entry.seedScores, "an object");
  for (const score of Object.values(seedScores)) checkField(entry, "seedScores", score, 1);
}

function checkField(entry: Entry, field: string, value: number, max?: number): void {
  // Tested here first, so that the name is built only for a value at fault.
  if (Number.isFinite(value) && value >= 0 && value <= (max ?? value)) return;
  checkNumber(`${field} of entry ${entry.id}`, value, { min: 0, max });
}
