import { decodeText, InputError, parseJson, parseJsonLines } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { isDittoLedger, parseDittoLedger } from "@tallyproof/ditto";
import type { Entry, IncentiveConfig } from "@tallyproof/incentive";
import type { Row } from "./columns.js";
import { csvRows } from "./csv-rows.js";
import { entriesFromRows } from "./entries-from-rows.js";

/** Stands for the owner when a burn names no hotkey. */
export const UNNAMED_BURN_HOTKEY = "burn";

/** Entries, with whatever their file says about how to weigh them. */
export interface Scores {
  readonly entries: readonly Entry[];
  readonly config?: IncentiveConfig;
  readonly burnShare?: number;
  readonly now?: string;
}

/** Reads a list of scores in JSON, JSON Lines or CSV, or Ditto's ledger. */
export function parseScores(
  bytes: Uint8Array,
  source: string,
  note: (message: string) => void,
): Scores {
  const text = decodeText(bytes, { source, spreadsheet: true });
  const from = (rows: Row[]): Scores => ({ entries: entriesFromRows(rows, source, note) });
  if (!/^\s*([[{]|$)/.test(text)) return from(csvRows(text, source, note));
  if (isJsonLines(text)) {
    return from(
      parseJsonLines(text, source).map(({ line, value }) => rowOf(value, `line ${line}`, source)),
    );
  }
  const value = parseJson(text, source);
  if (!isDittoLedger(value)) return from(jsonRows(value, source));
  const { generatedAt, ...ledger } = parseDittoLedger(text, source);
  return { ...ledger, now: generatedAt };
}

function isJsonLines(text: string): boolean {
  return /^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{/.test(text);
}

function jsonRows(value: unknown, source: string): Row[] {
  const list = isRecord(value) ? (value.entries ?? value.scores ?? value) : value;
  if (Array.isArray(list))
    return list.map((item, index) => rowOf(item, `entry ${index + 1}`, source));
  if (isRecord(list) && !("format" in list)) {
    if ("score" in list) return [rowOf(list, "entry 1", source)];
    // Keys have no order that a user could rely on, so in a map the best counts as the first.
    const scores = Object.entries(list);
    if (scores.every((pair): pair is [string, number] => typeof pair[1] === "number")) {
      return scores
        .sort(([a, first], [b, second]) => second - first || (a < b ? -1 : 1))
        .map(([hotkey, score]) => rowOf({ hotkey, score }, `entry ${hotkey}`, source));
    }
  }
  throw new InputError("WRONG_FORMAT", `${source} is no list of scores. ${EXAMPLE}`);
}

const EXAMPLE =
  'Pass a list like [{"hotkey": "5F…", "score": 0.8, "firstSeen": "2026-07-13T09:30:00Z"}].';

function rowOf(item: unknown, place: string, source: string): Row {
  if (isRecord(item)) return { place, cells: Object.entries(item) };
  throw new InputError("WRONG_FORMAT", `${source} ${place} is no object. ${EXAMPLE}`);
}
