import type { Unrevealed } from "../state/reveals.js";

/** Something that the audit has to say about one record. */
export interface Remark {
  /** The record's index. */
  readonly index: number;
  readonly code: string;
  readonly message: string;
  /** For a score: who signed it, and the id by which to void it. */
  readonly validator?: string;
  readonly scoreId?: string;
}

/** Something that the audit could not check with what it was given. */
export interface Trusted {
  readonly code: string;
  /** How many records or runs it concerns. */
  readonly count: number;
  readonly message: string;
}

/** An asset that is still sealed. */
export interface SealedAssetReport extends Unrevealed {
  readonly overdue: boolean;
}

/** What an audit found, as plain JSON. */
export interface AuditReport {
  /**
   * `incomplete`: nothing is wrong so far, but some records need rules that were not at hand.
   * `sealed`: all else holds, and an asset is yet to be revealed.
   */
  readonly verdict: "verified" | "failed" | "incomplete" | "sealed";
  /** Absent when there is none. */
  readonly sealed?: readonly SealedAssetReport[];
  /** The hash of the last record that was accepted. */
  readonly head: string;
  /** The hash of the keeper's checkpoint, if it was found true. A newcomer can start from it. */
  readonly checkpoint?: string;
  readonly checked: {
    readonly records: number;
    readonly rounds: number;
    /** Graded again from their evidence. */
    readonly scores: number;
    readonly comparisons: number;
  };
  /** By index, so the first is the first record that differs. */
  readonly problems: readonly Remark[];
  readonly notChecked: readonly Remark[];
  /** What is irregular but counts for nothing, such as a voided lie or conflicting scores. */
  readonly notes: readonly Remark[];
  readonly trusted: readonly Trusted[];
}
