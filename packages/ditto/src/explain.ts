import { explainCases, type ExplainedCase } from "@tallyproof/composite";
import { convertCases, convertRecord } from "./convert/run.js";
import type { DittoRun } from "./files/run.js";
import type { DittoCaseResult } from "./grade-run.js";

/** Joins Ditto's verdicts to their cases and responses, which are shown in our formats. */
export function explainDittoCases(
  { artifact, transcript }: DittoRun,
  results: readonly DittoCaseResult[],
): ExplainedCase[] {
  return explainCases(
    convertCases(artifact),
    { cases: transcript.cases.map(convertRecord) },
    results.map((result) =>
      result.type === "tool" ? result : { ...result, baitEchoed: result.canaryLeak },
    ),
  );
}
