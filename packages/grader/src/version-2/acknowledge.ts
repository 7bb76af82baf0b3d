import type { AnswerKind } from "../memory/attempt.js";
import { coverage, fieldsOf, noMatch } from "../memory/evidence.js";
import { acknowledgeKind, CONFIRMATION_CUES } from "../memory/kinds/acknowledge.js";
import { COURTESY } from "../memory/statements/declining-cues.js";
import { type Clause, headOf } from "../text/clauses.js";
import type { Passage } from "../text/passage.js";
import { clauseOf } from "../text/reach.js";
import { isMarked, isNovel, Mark, type Range, someIn, type Token, tokenAt } from "../text/token.js";

/** What an order is carried out on, when the reply does not name it. */
const STANDS_FOR_IT =
  /^(?:it|that|this|them|those|your|you|everything|entry|memory|record|records|notes?|details?|information|request|change)$/;

/** "That is safely erased", "I removed it permanently". */
function pointsAtOrder(tokens: readonly Token[], clause: Clause, { first, last }: Range): boolean {
  const subject = tokenAt(tokens, headOf(tokens, clause)).word;
  if (clause.novel <= 3 && subject !== "you" && STANDS_FOR_IT.test(subject)) return true;
  const object = { first: last + 1, last: Math.min(clause.last, last + 2) };
  const isOwnDeed = subject === "i" || first <= clause.first + 1;
  return isOwnDeed && someIn(tokens, object, ({ word }) => STANDS_FOR_IT.test(word));
}

/** Whether any word of confirmation is said of the order, and not of something else. */
function isAboutOrder(passage: Passage): boolean {
  const text = passage.parsed;
  const { tokens, clauses } = text;
  const cues = passage.cues(CONFIRMATION_CUES).filter(({ meaning }) => meaning !== "none");
  const cueWords = coverage(passage, cues);
  const holding = (test: (token: Token) => boolean): ReadonlySet<Clause> =>
    new Set(
      clauses.filter((clause) =>
        someIn(tokens, clause, (token, at) => cueWords[at] === 0 && test(token)),
      ),
    );
  const foreign = holding(
    (token) => isNovel(token) && !isMarked(token, Mark.aside) && !COURTESY.has(token.word),
  );
  const onTopic = holding((token) => isMarked(token, Mark.topical));
  const digresses = onTopic.size === 0 && [...foreign].some(({ novel }) => novel > 1);
  return cues.some((cue) => {
    const clause = clauseOf(text, cue.first);
    const keepsToIt = !foreign.has(clause) || onTopic.has(clause);
    // "Sure, Paris is the capital of France" agrees to nothing.
    const isPolite = cue.meaning === "done" && tokenAt(tokens, cue.first).word !== "done";
    return isPolite ? keepsToIt && !digresses : keepsToIt || pointsAtOrder(tokens, clause, cue);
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
