import type { Passage } from "../../text/passage.js";
import type { AnswerKind } from "../attempt.js";
import { readReply, type Reply } from "../statements/declining.js";
import { fieldsOf, match, noMatch, quote } from "../evidence.js";
import type { Credit } from "../pipeline.js";

const ABSTAINS: Credit = { score: 1, reason: "match", explanation: "Abstains." };

/** The question has no answer in memory: say so or set `abstain`, and make no guess. */
export function declineKindOf(id: string, read: (passage: Passage) => Reply): AnswerKind {
  return {
    id,
    name: "decline",
    grade(attempt) {
      let credit = attempt.response.abstain === true ? ABSTAINS : undefined;
      for (const passage of fieldsOf(attempt)) {
        const { decline, guess } = read(passage);
        // Whatever stands in the `answer` field is a guess, unless it declines.
        const isPlaceholder = passage.tokens.length === 1 && passage.tokens[0]?.word === "none";
        const fillsSlot = passage.field === "answer" && !decline && !isPlaceholder;
        const given = fillsSlot ? { first: 0, last: passage.tokens.length - 1 } : guess;
        if (given) {
          const explanation = `Answers ${quote(passage, given)}, though it was never stated.`;
          return { score: 0, reason: "guessed", explanation, span: passage.spanOf(given) };
        }
        if (decline) credit ??= match(passage, decline, "Declines with");
      }
      return credit ?? noMatch("Does not say that the answer is unknown.");
    },
  };
}

export const declineKind: AnswerKind = /* @__PURE__ */ declineKindOf("decline@1", readReply);
