import type { AnswerKey } from "@tallyproof/core";
import { mismatch, notAsserted } from "../memory/evidence.js";
import type { Credit } from "../memory/pipeline.js";
import { type Answered, displacingRival, hasKnownRival } from "../memory/statements/rivals.js";
import { clauseAt } from "../text/clauses.js";
import { Role } from "../text/lexicon.js";
import { clauseOf } from "../text/reach.js";
import { isMarked, isNovel, Mark, Pause, plays, type Range, tokenAt } from "../text/token.js";
import { isGuessAmongOthers } from "./hedges.js";
import { winnerAgainst } from "./roles.js";
import { isClosed, isStrict, isTerse, withholds } from "./strictness.js";

/** Whether a capitalised word can stand in the answer's place, and is not merely nearby. */
function isRealRival({ passage, range }: Answered, key: AnswerKey, { first }: Range): boolean {
  const text = passage.parsed;
  const [before, after] = [tokenAt(text.tokens, first - 1), tokenAt(text.tokens, first + 1)];
  // The "Suspension" of "Harwick Suspension Bridge", to a question about the Harwick Bridge.
  if ([before, after].some((token) => token.capital && isMarked(token, Mark.topical))) return false;
  if (isClosed(key)) return true;
  const [own, clause] = [clauseOf(text, range.first), clauseOf(text, first)];
  const isLabel = after.digits || after.gap.includes(":");
  if (isLabel || (clause === own && tokenAt(text.tokens, range.first).capital)) return false;
  const { link } = clause.first > own.first ? clause : own;
  return isStrict(passage, key) || link === "contrast" || link === "start";
}

/** "The capital is Sydney." What is then said of Canberra, in other terms, answers nothing. */
function openingAnswer({ passage, range, covered }: Answered): Range | undefined {
  const { tokens, clauses, question } = passage.parsed;
  const [opening, own] = [clauseAt(clauses, 0), clauseOf(passage.parsed, range.first)];
  const name = { first: opening.last - opening.novel + 1, last: opening.last };
  const words = tokens.slice(name.first, name.last + 1);
  const isWholeAnswer =
    opening.topical >= question.topics.length &&
    plays(tokenAt(tokens, name.first - 1), Role.copula) &&
    tokenAt(tokens, name.last + 1).pause >= Pause.sentence &&
    words.every((token, at) => token.capital && isNovel(token) && covered[name.first + at] === 0);
  const opensRemark = own.topical === 0 && tokenAt(tokens, range.first).pause >= Pause.sentence;
  return words.length > 0 && isWholeAnswer && opensRemark ? name : undefined;
}

function rivalOf(answered: Answered, key: AnswerKey): Range | undefined {
  const { passage, range } = answered;
  const winner = winnerAgainst(passage, range);
  if (winner) return winner;
  const isFormer = isMarked(tokenAt(passage.tokens, range.first), Mark.former);
  if (isFormer && passage.question.time === "former" && !isClosed(key)) return undefined;
  if (!isStrict(passage, key) && !isTerse(passage)) return openingAnswer(answered);
  return displacingRival(answered, (other) => isRealRival(answered, key, other));
}

/** What speaks against one mention of the right value, if anything real does. */
export function objectionTo(answered: Answered, key: AnswerKey): Credit | undefined {
  const { passage, range } = answered;
  const stance = passage.stanceOf(range);
  if (stance !== "asserted" && withholds(passage, key, stance)) {
    return notAsserted(passage, range, stance);
  }
  if (hasKnownRival(answered, key) || isGuessAmongOthers(answered, key)) {
    return notAsserted(passage, range, "hedged");
  }
  const rival = rivalOf(answered, key);
  return rival && mismatch(passage, rival, key.expected);
}
