import type { Report } from "@tallyproof/composite";
import { sum, type Transcript } from "@tallyproof/core";
import { compareText, groupBy } from "@tallyproof/core/internal";
import type { RunResult } from "../records/signed.js";

// What a record holds. A plug-in's reason may be longer.
const MAX_REASON_LENGTH = 64;

/** The reason that cost a run the most points. An undelivered case gives its failure's code. */
export function mainLossOf(transcript: Transcript, report: Report): RunResult["mainLoss"] {
  const failures = new Map(transcript.cases.map(({ caseId, failure }) => [caseId, failure?.code]));
  const imperfect = report.cases.filter(({ score }) => score < 1);
  const [worst] = [...groupBy(imperfect, ({ caseId, reason }) => failures.get(caseId) ?? reason)]
    .map(([reason, cases]) => ({ reason, cases, lost: sum(cases.map(({ score }) => 1 - score)) }))
    .sort((a, b) => b.lost - a.lost || compareText(a.reason, b.reason));
  return worst && { reason: worst.reason.slice(0, MAX_REASON_LENGTH), cases: worst.cases.length };
}
