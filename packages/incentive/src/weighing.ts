import type { JsonObject } from "@tallyproof/core";
import type { Entry } from "./entry.js";

/** Why something happened. */
export interface Reason {
  /** A stable code, such as `champion` or `run-too-short`. */
  readonly reason: string;
  /** The same in a sentence. */
  readonly message: string;
  /** The figures behind it. */
  readonly evidence?: JsonObject;
}

/** An entry that earns nothing, and why. */
export interface Exclusion extends Reason {
  readonly id: string;
  readonly hotkey: string;
  readonly score: number;
}

/** An entry that is paid, and why. */
export interface Payout extends Exclusion {
  /** What the rule gave it, before the shares were scaled to sum to 1 and before any burn. */
  readonly share: number;
  /** Its part of the emission. */
  readonly weight: number;
}

/** One entry's try at the crown. */
export interface CrownChallenge {
  readonly challenger: string;
  /** The entry that held the crown then. */
  readonly holder: string;
  /** The two scores as they were compared. */
  readonly score: number;
  readonly holderScore: number;
  /** The lead that had to be beaten. */
  readonly band: number;
  /** What set the band, such as `margin` or `noise`. */
  readonly basis: string;
  readonly won: boolean;
}

/** Something that the subnet's owner should know. */
export interface Warning {
  readonly code: string;
  readonly message: string;
}

/** Who is paid and why, as plain JSON. Every entry is in either `payouts` or `excluded`. */
export interface Weighing {
  readonly mechanism: string;
  readonly outcome: "paid" | "nobody-eligible";
  /** By hotkey, the burn included. They sum to 1, unless nobody is paid and nothing is burned. */
  readonly weights: Readonly<Record<string, number>>;
  /** The entry to beat: the king, Ridges' leader, or else the best paid. */
  readonly champion: { readonly id: string; readonly hotkey: string } | null;
  /** Largest first. */
  readonly payouts: readonly Payout[];
  readonly excluded: readonly Exclusion[];
  /** In the order in which they were fought. */
  readonly challenges: readonly CrownChallenge[];
  readonly warnings: readonly Warning[];
  /** What goes to the subnet owner's hotkey, if the mechanism burns. */
  readonly burn?: { readonly hotkey: string; readonly weight: number };
}

/** Leaves an entry out. */
export function exclude(entry: Entry, { reason, message, evidence }: Reason): Exclusion {
  const { id, hotkey, score } = entry;
  return evidence
    ? { id, hotkey, score, reason, message, evidence }
    : { id, hotkey, score, reason, message };
}
