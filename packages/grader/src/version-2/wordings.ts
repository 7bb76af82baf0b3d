import type { AnswerKey } from "@tallyproof/core";
import { isClosed } from "./strictness.js";

const LEAD_IN =
  /^(?:in|on|at|by|from|to|during|since|about|around|approximately|roughly|it(?: i|')s|it was) (?=\S)/i;

const LONGEST_GOLD = 200;

/** Other ways to write a gold answer, without what it has only for show. */
function plainForms(gold: string): string[] {
  if (gold.length > LONGEST_GOLD) return [];
  const bare = gold.replace(/^["'‘“\s]+|["'’”.,;\s]+$/g, "");
  const unbracketed = bare.replace(/ ?\([^()]*\)/g, "").trim();
  // In a title, "or" offers no choice: "Trick or Treat".
  const choices = /^[A-Z]\S* or [A-Z]\S*$/.test(unbracketed)
    ? []
    : unbracketed.split(/,? or (?!(?:more|less|so|[a-z]+er)$)/);
  return [bare, unbracketed, ...choices].flatMap((form) => [
    form,
    form.replace(LEAD_IN, (lead) => (/^[A-Z]/.test(lead) && /^\S+ \D/.test(form) ? lead : "")),
    form.replace(/ (?:ago|old)$|, if .*/, ""),
    // A name answers without its author or its country: "Emma by Jane Austen", "Perth, Australia".
    form.replace(
      /(?<=^\W?[A-Z][^,]*[\w'"’”])(?:(?<=[A-Z]\S+ \S.*|['"’”]) (?:by|in)|,) [A-Z](?:(?! and )[^,])*$/,
      "",
    ),
  ]);
}

/** Every wording that counts as a key's answer. */
export function wordingsOf(key: AnswerKey): string[] {
  const given = [key.expected, ...(key.accept ?? [])];
  const plain = isClosed(key) ? [] : given.flatMap(plainForms);
  // The user says "my", and the assistant answers "your".
  const turned = [...given, ...plain]
    .filter((wording) => / (?:my|our) /.test(wording))
    .flatMap((wording) =>
      ["your", "their", "the"].map((owner) => wording.replace(/\b(?:my|our)\b/g, owner)),
    );
  return [...new Set([...given, ...plain, ...turned])].filter((wording) => wording !== "");
}
