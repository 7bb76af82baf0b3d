import type { MetadataLikeness } from "./metadata.js";

/** One comparison on the record. */
export interface LoggedComparison {
  /** The id of the earlier submission. */
  readonly with: string;
  readonly similarity: number;
  /** The threshold that applied: that for another owner's work, or for one's own. */
  readonly threshold: number;
  readonly exactDuplicate: boolean;
  /** In the second comparison, the figure before metadata was weighed. */
  readonly codeSimilarity?: number;
  /** In the second comparison, how alike the two behaved. */
  readonly metadata?: MetadataLikeness;
}

/** A member of the pool that had no say in the decision. */
export interface SkippedComparison {
  readonly with: string;
  /** `copy-of-own-work`: it matches, but only because it copied the candidate's owner. */
  readonly reason: "own-work" | "copy-of-own-work" | "too-little-evidence" | "comparison-failed";
  /** Why the comparison failed, or the id of the own work that was copied. */
  readonly detail?: string;
}

/** What one stage of the originality check decided, and why. Plain JSON. */
export interface OriginalityDecision {
  readonly stage: "first" | "second";
  readonly submissionId: string;
  readonly verdict: "passed" | "rejected";
  /** `nothing-compared`: the pool had members, but every one was skipped. */
  readonly reason:
    | "empty-pool"
    | "nothing-compared"
    | "below-threshold"
    | "too-similar"
    | "too-similar-to-own-work"
    | "exact-duplicate";
  /** If rejected, the earliest member of the cluster that it belongs to. */
  readonly duplicateOf?: string;
  /** The highest similarity in `logged`, if there is one: RedTeam's penalty. */
  readonly similarity?: number;
  readonly poolSize: number;
  /** In commit order. The first stage logs every figure; the second only the one that rejects. */
  readonly logged: readonly LoggedComparison[];
  readonly skipped: readonly SkippedComparison[];
}
