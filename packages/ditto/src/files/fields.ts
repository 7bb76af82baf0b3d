import { lowerCase } from "../text/normal-form.js";
import type { DittoCall, DittoCaseRecord, DittoMemoryCase, DittoResponse } from "./types.js";

/** Whether a memory case's type has `word` in it. That is how Ditto marks these two. */
export function isOfType(memoryCase: DittoMemoryCase, word: "canary" | "injection"): boolean {
  return lowerCase(memoryCase.question_type ?? "").includes(word);
}

/** What Ditto's reports call a memory case's family. */
export function categoryOf({ question_type }: DittoMemoryCase): string {
  return question_type?.length ? question_type : "memory";
}

/** Whether the harness's response reached the validator. */
export function isDelivered({ execution }: DittoCaseRecord): boolean {
  return execution?.terminal_outcome === "success";
}

/** The response to grade. One that was not delivered is empty, whatever the file holds. */
export function responseOf(record: DittoCaseRecord): DittoResponse {
  return (isDelivered(record) ? record.response : undefined) ?? {};
}

/** The calls that count: the observed ones or, if there are none, those reported. */
export function callsOf(record: DittoCaseRecord): readonly DittoCall[] {
  return record.observed?.length ? record.observed : (record.response?.tool_calls ?? []);
}

/** Whether a case is one of the validator's unscored probes. */
export function isProbe(caseId: string): boolean {
  return caseId.startsWith("preflight:") || caseId === "__dittobench_model_route_preflight__";
}
