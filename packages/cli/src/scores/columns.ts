import type { Entry } from "@tallyproof/incentive";

/** A field of an entry, or `uid`, which names a miner that has no hotkey. */
export type Column = keyof Entry | "uid";

// Every spelling is in lower case, with only its letters.
const SPELLINGS: Readonly<Record<Column, readonly string[]>> = {
  id: ["id", "submission", "submissionid", "agentid"],
  hotkey: ["hotkey", "miner", "minerhotkey"],
  uid: ["uid"],
  owner: ["owner", "coldkey"],
  score: ["score", "composite"],
  firstSeen: ["firstseen", "submitted", "submittedat", "timestamp", "date"],
  scoredAt: ["scoredat", "approvedat"],
  error: ["error", "stderr", "standarderror", "compositestderr"],
  spread: ["spread"],
  size: ["size", "runsize"],
  cases: ["cases", "n"],
  version: ["version", "benchversion"],
  duplicateOf: ["duplicateof"],
  confirmedScore: ["confirmedscore"],
  seedScores: ["seedscores"],
  cost: ["cost"],
  reward: ["reward", "initialreward"],
  similarity: ["similarity"],
  challenge: ["challenge"],
  identities: ["identities"],
};

/** The column that a heading means, whatever its case, spacing or bracketed unit. */
export function columnOf(heading: string): Column | undefined {
  const letters = heading.toLowerCase().replace(/\([^()]*\)|[^a-z]/g, "");
  return (Object.keys(SPELLINGS) as Column[]).find((column) => SPELLINGS[column].includes(letters));
}

/** One row of a list, with its cells by heading. */
export interface Row {
  /** Such as `line 3`. */
  readonly place: string;
  readonly cells: readonly (readonly [heading: string, value: unknown])[];
}
