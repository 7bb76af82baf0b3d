import { InputError, TallyproofError } from "@tallyproof/core";
import { checkKind, wrongArgument } from "@tallyproof/core/internal";
import type { Detector } from "../detector.js";
import type { Fingerprint } from "../fingerprint.js";

/** What a comparer may answer. A bare number is a similarity, except that 0 means it failed. */
export type ComparerResult =
  | number
  | { readonly kind: "measured"; readonly score: number }
  | { readonly kind: "too-little-evidence"; readonly exactDuplicate?: boolean }
  | { readonly kind: "failed"; readonly reason?: string };

/**
 * Says how alike the code of two submissions is. If it throws, that comparison has failed; only a
 * `TallyproofError` ends the check, so throw one where the fault is yours, such as a lost file.
 */
export type Comparer<Entry> = (later: Entry, earlier: Entry) => ComparerResult;

/** The comparer that uses our own detector, given where to find each submission's fingerprint. */
export function fingerprintComparer<Entry>(
  detector: Detector,
  fingerprintOf: (submission: Entry) => Fingerprint,
): Comparer<Entry> {
  if (typeof checkKind("detector", detector, "an object").compare !== "function") {
    throw wrongArgument("detector", detector, "what createDetector gave");
  }
  checkKind("fingerprintOf", fingerprintOf, "a function");
  return (later, earlier) => detector.compare(fingerprintOf(later), fingerprintOf(earlier));
}

/** A comparer's answer, reduced to a figure or to why there is none. */
type Likeness =
  | { readonly similarity: number; readonly exactDuplicate: boolean }
  | { readonly reason: "too-little-evidence" }
  | { readonly reason: "comparison-failed"; readonly detail: string };

export function ask<Entry>(comparer: Comparer<Entry>, later: Entry, earlier: Entry): Likeness {
  try {
    return likenessOf(comparer(later, earlier));
  } catch (error) {
    if (error instanceof TallyproofError) throw error;
    return failed("comparer-threw");
  }
}

function likenessOf(result: ComparerResult): Likeness {
  if (typeof result === "number") {
    return result === 0 ? failed("reported-zero") : measured(result, false);
  }
  if (result instanceof Promise) {
    throw new InputError(
      "ASYNC_COMPARER",
      "The comparer returned a promise. Fetch its answers first, and pass one that looks them up.",
    );
  }
  const exactDuplicate = "exactDuplicate" in result && result.exactDuplicate === true;
  if (result.kind === "measured") return measured(result.score, exactDuplicate);
  if (result.kind === "failed") return failed(result.reason ?? "unknown");
  return exactDuplicate ? measured(1, true) : { reason: "too-little-evidence" };
}

function measured(similarity: number, exactDuplicate: boolean): Likeness {
  const inRange = Number.isFinite(similarity) && similarity >= 0 && similarity <= 1;
  return inRange ? { similarity, exactDuplicate } : failed("out-of-range");
}

function failed(detail: string): Likeness {
  return { reason: "comparison-failed", detail };
}
