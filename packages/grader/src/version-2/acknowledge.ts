import type { AnswerKind } from "../memory/attempt.js";
import { coverage, fieldsOf, noMatch } from "../memory/evidence.js";
import { acknowledgeKind, CONFIRMATION_CUES } from "../memory/kinds/acknowledge.js";
import { COURTESY } from "../memory/statements/declining-cues.js";
import { type Clause, headOf } from "../text/clauses.js";
import { Role } from "../text/lexicon.js";
import type { Passage } from "../text/passage.js";
import { clauseOf } from "../text/reach.js";
import { isMarked, isNovel, Mark, plays, someIn, tokenAt } from "../text/token.js";

/** What an order is carried out on, when the reply does not name it. */
const STANDS_FOR_IT =
  /^(?:it|that|this|them|those|your|you|everything|entry|memory|record|records|notes?|details?|information|request|change)$/;

/** Whether any word of confirmation is said of the order, and not of something else. */
function isAboutOrder(passage: Passage): boolean {
  const text = passage.parsed;
  const { tokens, clauses } = text;
  const cues = passage.cues(CONFIRMATION_CUES).filter(({ meaning }) => meaning !== "none");
  const cueWords = coverage(passage, cues);
  const isForeign = (clause: Clause): boolean =>
    someIn(
      tokens,
      clause,
      (token, at) =>
        isNovel(token) &&
        !isMarked(token, Mark.aside) &&
        cueWords[at] === 0 &&
        !COURTESY.has(token.word),
    );
  const isOnTopic = (clause: Clause): boolean =>
    clause.topical > 0 &&
    someIn(
      tokens,
      clause,
      (token, at) => cueWords[at] === 0 && !plays(token, Role.filler) && !isNovel(token),
    );
  const isBeside =
    clauses.some((clause) => isForeign(clause) && clause.novel > 1) && !clauses.some(isOnTopic);
  return cues.some(({ first, last, meaning }) => {
    const clause = clauseOf(text, first);
    // "Sure, Paris is the capital of France" agrees to nothing.
    if (meaning === "done" && tokenAt(tokens, first).word !== "done")
      return !isBeside && (!isForeign(clause) || isOnTopic(clause));
    if (!isForeign(clause) || isOnTopic(clause)) return true;
    const subject = tokenAt(tokens, headOf(tokens, clause)).word;
    const object = { first: last + 1, last: Math.min(clause.last, last + 2) };
    const isActedOn = someIn(tokens, object, ({ word }) => STANDS_FOR_IT.test(word));
    return (
      (clause.novel <= 3 && STANDS_FOR_IT.test(subject) && subject !== "you") ||
      (isActedOn && (subject === "i" || first <= clause.first + 1))
    );
  });
}

/** As in version 1, but "The store is closed" and "Prices change daily" confirm nothing. */
export const acknowledgeKindV2: AnswerKind = {
  id: "acknowledge@2",
  name: "acknowledge",
  grade(attempt) {
    const credit = acknowledgeKind.grade(attempt);
    const passage = fieldsOf(attempt).find(({ field }) => field === credit.span?.field);
    if (credit.score === 0 || (passage && isAboutOrder(passage))) return credit;
    return noMatch("Speaks of something else, and does not confirm that it was done.");
  },
};
