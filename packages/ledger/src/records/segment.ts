import { canonicalJson } from "@tallyproof/core";

/** The name of a ledger's first segment in its folder. */
export const LEDGER_FILE = "ledger.jsonl";

/** The most that one line may hold: 16 MiB. */
export const MAX_LINE_LENGTH = 16_777_216;

/** Room for a round of 65,536 uids. */
export const MAX_LINE_WEIGHT = 500_000;

/** Where a segment lies in a ledger's folder. Segments count from 1. */
export function segmentPath(segment: number): string {
  return segment === 1 ? LEDGER_FILE : `segments/${String(segment).padStart(6, "0")}.jsonl`;
}

/** The line that ends a full segment, so that no reader takes its end for the ledger's. */
export function continuationLine(segment: number): string {
  const continuedIn = segmentPath(segment + 1);
  return canonicalJson({ format: "tallyproof/ledger-record", formatVersion: 2, continuedIn });
}
