import type { ExplainedCase } from "@tallyproof/composite";
import type { DittoMemoryCase, DittoResponse } from "./files/types.js";
import { readAnswer } from "./memory/attempt.js";
import { shownDistractor } from "./memory/distractors.js";
import { specialMatcher } from "./memory/matchers.js";
import { lowerCase, normalForm } from "./text/normal-form.js";
import { findPhrase } from "./text/occurrences.js";

type Span = NonNullable<ExplainedCase["span"]>;
type Value = string | null | undefined;

/** Where the first of `values` stands in the first of `fields` that has one. */
export function spanOf(
  response: DittoResponse,
  values: readonly Value[],
  fields: readonly Span["field"][] = ["answer", "text"],
): Span | undefined {
  for (const field of fields) {
    // Neither step changes a text's length.
    const raw = (field === "answer" ? response.answer : response.final_text) ?? "";
    const text = lowerCase(raw).replace(/\s/g, " ");
    for (const phrase of values.map((value) => normalForm(value ?? ""))) {
      const start = findPhrase(text, phrase);
      if (start >= 0) return { field, start, end: start + phrase.length };
    }
  }
  return undefined;
}

/** The words behind a memory verdict. Ditto matches on a normal form, so they are found again. */
export function decidingSpan(
  memoryCase: DittoMemoryCase,
  response: DittoResponse,
  reason: string,
): Span | undefined {
  const answer = readAnswer(memoryCase, response, []);
  const { slot, whole, version } = answer;
  const asWritten = (value: Value): Value =>
    value && (specialMatcher(memoryCase.answer_kind)?.(whole, value) ?? value);
  switch (reason) {
    case "forbidden":
      return spanOf(response, [memoryCase.forbidden_answer]);
    case "distractor":
      return spanOf(response, [asWritten(shownDistractor(answer))]);
    case "dump":
      return spanOf(response, memoryCase.dump_guard ?? []);
    case "question-echo":
      return spanOf(response, [memoryCase.question]);
    case "no-match": {
      // All that was searched in vain, which shows when an `answer` hid the prose.
      const [field, raw] = slot
        ? (["answer", response.answer] as const)
        : (["text", response.final_text] as const);
      return raw ? { field, start: 0, end: raw.length } : undefined;
    }
    case "match":
    case "partial": {
      const { expected_answer: expected, accept_any: others, answer_items: items } = memoryCase;
      const values = [asWritten(expected), ...(others ?? []), ...(items ?? [])];
      return spanOf(response, values, slot && version >= 8 ? ["answer"] : undefined);
    }
    default:
      return undefined;
  }
}
