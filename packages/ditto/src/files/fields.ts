import { lowerCase } from "../text/normal-form.js";
import type { DittoCaseRecord, DittoMemoryCase } from "./types.js";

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
