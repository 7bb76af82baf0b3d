import type { DittoMemoryCase } from "../files/types.js";
import { normalForm } from "../text/normal-form.js";
import { mentions } from "../text/occurrences.js";

/** Whether a distractor can cost anything: no wording of the right answer mentions it. */
export function isLive(distractor: string, memoryCase: DittoMemoryCase): boolean {
  const wordings = [
    memoryCase.expected_answer,
    memoryCase.answer_items,
    memoryCase.accept_any,
    memoryCase.answer_item_accept_any,
  ].flat(2);
  return !wordings.some((wording) => mentions(normalForm(wording ?? ""), distractor));
}
