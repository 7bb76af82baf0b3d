import type { AnswerKey } from "@tallyproof/core";
import type { Passage } from "../../text/passage.js";
import { prominenceOf } from "../../text/prominence.js";
import type { Target } from "../../text/target.js";
import { isMarked, Mark, type Range, tokenAt } from "../../text/token.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import {
  answerOf,
  coverage,
  invalidKey,
  locateItem,
  match,
  mismatch,
  noMatch,
  notAsserted,
  quoted,
} from "../evidence.js";
import { gradeFigure } from "../figures/grade-figure.js";
import { heaviest } from "../heaviest.js";
import type { Credit } from "../pipeline.js";
import { displacingRival, hasKnownRival, isInRow } from "../statements/rivals.js";

/** Of several mentions, the one that counts: asserted before all, then the most prominent. */
function mainMention(passage: Passage, ranges: readonly Range[]): Range | undefined {
  if (ranges.length === 1) return ranges[0];
  return heaviest(ranges, (range) =>
    passage.stanceOf(range) === "asserted" ? prominenceOf(passage.parsed, range) : -1,
  );
}

function gradeWords(passage: Passage, key: AnswerKey, target: Target): Credit | undefined {
  const item = { value: key.expected, accept: key.accept, kind: key.kind };
  const ranges = key.accept ? locateItem(passage, item) : passage.locate(target);
  const range = mainMention(passage, ranges);
  if (range === undefined) return undefined;
  const isAll = range.first === 0 && range.last === passage.tokens.length - 1;
  if (isAll && !isMarked(tokenAt(passage.tokens, 0), Mark.retracted | Mark.aside))
    return match(passage, range);
  const stance = passage.stanceOf(range);
  if (stance !== "asserted") return notAsserted(passage, range, stance);

  const isName = target.phrases[0]?.tokens[0]?.capital === true;
  const answered = { passage, range, covered: coverage(passage, ranges), isName };
  if (isInRow(answered) || hasKnownRival(answered, key)) {
    return notAsserted(passage, range, "hedged");
  }
  const rival = displacingRival(answered);
  return rival ? mismatch(passage, rival, key.expected) : match(passage, range);
}

function gradeValue(attempt: Attempt): Credit {
  const { key } = attempt;
  const passage = answerOf(attempt);
  const target = passage.target(key.expected, key.kind === "activity");
  if (target.phrases[0]?.letters === "") throw invalidKey(key, "has no words. Give the answer");
  const credit = target.figure
    ? gradeFigure(passage, key, target.figure)
    : gradeWords(passage, key, target);
  return credit ?? noMatch(`Does not name ${quoted(key.expected)}.`);
}

/** A name, a word or a code, which the text must give as its one answer. */
export const valueKind: AnswerKind = { id: "value@1", name: "value", grade: gradeValue };

/** As `value`, with doers and crafts too: "You are a keen climber" names climbing. */
export const activityKind: AnswerKind = { id: "activity@1", name: "activity", grade: gradeValue };
