import type { RunCheck } from "@tallyproof/composite";
import { checkOf, ofAnotherSeed } from "@tallyproof/composite/internal";
import { checkKind, checkOptions } from "@tallyproof/core/internal";
import { compareDittoReports } from "./compare-reports.js";
import type { DittoReport } from "./files/report.js";
import type { DittoRun } from "./files/run.js";
import { type DittoRescore, rescoreDittoRun } from "./rescore.js";
import type { DittoScope } from "./versions.js";

/** Options of {@link verifyDittoRun}. */
export interface VerifyDittoOptions {
  /** Where the run is known to have been. Neither file says; the default is on the chain. */
  readonly scope?: DittoScope | undefined;
  /** Score by the published rules of 13 July 2026. */
  readonly july?: boolean | undefined;
}

/** What {@link verifyDittoRun} found. */
export interface DittoVerification extends RunCheck<
  "matches" | "report-differs" | "other-run" | "practice-only" | "partly-on-trust"
> {
  /** The score that the report was compared with. */
  readonly recomputed: DittoRescore;
  /** The other scope, if the report differs under the one that was named and matches under it. */
  readonly matchesAs?: DittoScope;
}

/**
 * Says whether a validator's report is what Ditto's scorer gives for these two files. Ditto's
 * generator is not at hand, so the artifact is believed.
 *
 * @throws {@link InputError} as {@link rescoreDittoRun} does.
 * @example
 * verifyDittoRun(readDittoRun(artifact, transcript), parseDittoReport(report)).status; // "holds"
 */
export function verifyDittoRun(
  run: DittoRun,
  published: DittoReport,
  options?: VerifyDittoOptions,
): DittoVerification {
  checkKind("run", run, "an object");
  checkKind("published", published, "an object");
  const { scope: named, july = false } = checkOptions("options", options);
  function attempt(scope: DittoScope): DittoVerification {
    const recomputed = rescoreDittoRun(run, { scope, july, published });
    return { ...checkOf(compareDittoReports(recomputed.report, published)), recomputed };
  }

  const found = attempt(named ?? "scored");
  const { recomputed } = found;
  if (recomputed.seed !== published.seed) {
    return { ...ofAnotherSeed(recomputed.seed, published.seed), recomputed };
  }
  if (found.status === "holds") {
    if (recomputed.unproven.length === 0) return found;
    const parts = recomputed.unproven.map(({ part }) => part).join(", ");
    const explanation = `All that follows from the two files matches. The rest is the validator's word: ${parts}.`;
    return { ...found, status: "not-checked", reason: "partly-on-trust", explanation };
  }

  const other = attempt(named === "practice" ? "scored" : "practice");
  if (other.status === "differs") return found;
  if (named) return { ...found, matchesAs: other.recomputed.scope };
  const explanation = `The report matches only as a practice run, and the files do not say that it was one. On the chain it would score ${recomputed.composite}.`;
  return {
    ...other,
    status: "not-checked",
    reason: "practice-only",
    explanation,
    matchesAs: "practice",
  };
}
