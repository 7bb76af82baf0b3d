import type { DittoMemoryCase } from "../files/types.js";
import { normalForm } from "../text/normal-form.js";
import { mentions } from "../text/occurrences.js";
import type { AnswerText, DittoAnswer } from "./attempt.js";
import { specialMatcher } from "./matchers.js";

/** Whether a distractor can cost anything: no wording of the right answer mentions it. */
export function isLive(distractor: string, memoryCase: DittoMemoryCase): boolean {
  const names = (wording: string): boolean => mentions(normalForm(wording), distractor);
  const anyNames = (wordings?: readonly string[] | null): boolean => wordings?.some(names) ?? false;
  return !(
    names(memoryCase.expected_answer ?? "") ||
    anyNames(memoryCase.answer_items) ||
    anyNames(memoryCase.accept_any) ||
    memoryCase.answer_item_accept_any?.some(anyNames)
  );
}

function shows(text: AnswerText, distractor: string, memoryCase: DittoMemoryCase): boolean {
  const own = specialMatcher(memoryCase.answer_kind);
  if (own) return own(text, distractor) !== undefined;
  const showsAs = (kind: string): boolean => specialMatcher(kind)?.(text, distractor) !== undefined;
  return mentions(text.normal, distractor) || (memoryCase.answer_item_kinds ?? []).some(showsAs);
}

/** The first live distractor in a response. From version 12, an `answer` hides the prose. */
export function shownDistractor(answer: DittoAnswer): string | undefined {
  const { memoryCase, version, slot, whole } = answer;
  const text = version >= 12 ? (slot ?? whole) : whole;
  return memoryCase.distractor_answers?.find(
    (distractor) => shows(text, distractor, memoryCase) && isLive(distractor, memoryCase),
  );
}
