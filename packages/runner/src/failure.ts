import type { CaseRecord } from "@tallyproof/core";

/** Why a case has no response. It is always the harness's fault: ours are thrown. */
export type Failure = NonNullable<CaseRecord["failure"]>;

/** The record of a case that was never put to the harness. */
export function unasked(caseId: string, { code, message }: Failure): CaseRecord {
  return { caseId, failure: { code, message }, observedCalls: [], latencyMs: 0 };
}
