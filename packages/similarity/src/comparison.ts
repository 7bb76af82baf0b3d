import { checkKind, checkNumber, wrongArgument } from "@tallyproof/core/internal";

/** Two submissions were compared. */
export interface Measured {
  readonly kind: "measured";
  /** From 0 to 1, the same both ways round. 1 means identical but for names, layout and comments. */
  readonly score: number;
  /** The share of each submission's own code that is found in the other. */
  readonly containment: { readonly aInB: number; readonly bInA: number };
  readonly exactDuplicate: boolean;
}

/** One of the two has too little code of its own for a score to mean anything. */
export interface TooLittleEvidence {
  readonly kind: "too-little-evidence";
  readonly side: "a" | "b" | "both";
  /** The one thing that can still be told. */
  readonly exactDuplicate: boolean;
}

/** The comparison could not be made. It says nothing about how alike the two are. */
export interface Failed {
  readonly kind: "failed";
  /** Ours are `algorithm-mismatch` and `kit-mismatch`. */
  readonly reason: string;
}

/** The result of comparing submission `a` with submission `b`. */
export type Comparison = Measured | TooLittleEvidence | Failed;

/** Which side has too little evidence, if any has. */
export function thinSide(a: boolean, b: boolean): TooLittleEvidence["side"] | undefined {
  if (a) return b ? "both" : "a";
  return b ? "b" : undefined;
}

/** The figure to hold against a threshold: the score, 1 for an exact duplicate, or none. */
export function similarityOf(comparison: Comparison): number | undefined {
  checkKind("comparison", comparison, "an object");
  switch (comparison.kind) {
    case "failed":
      return undefined;
    case "measured":
      return checkNumber("comparison.score", comparison.score, { min: 0, max: 1 });
    case "too-little-evidence":
      return comparison.exactDuplicate ? 1 : undefined;
    default:
      throw wrongArgument("comparison", comparison, "what a detector's compare gave");
  }
}
