import type { AnswerKey } from "@tallyproof/core";
import type { Passage } from "../../text/passage.js";
import { prominenceOf } from "../../text/prominence.js";
import { readTarget, type Target } from "../../text/target.js";
import type { Range } from "../../text/token.js";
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
import type { Credit } from "../pipeline.js";
import { gradeFigure } from "./figure.js";
import { displacingRival, isInRow, knownRival } from "./rivals.js";

/** Of several mentions, the one that counts: asserted before all, then the most prominent. */
function mainMention(passage: Passage, ranges: readonly Range[]): Range | undefined {
  if (ranges.length === 1) return ranges[0];
  const weights = ranges.map((range) =>
    passage.stanceOf(range) === "asserted" ? prominenceOf(passage.parsed, range) : -1,
  );
  return ranges[weights.indexOf(weights.reduce((a, b) => Math.max(a, b), -1))];
}

function gradeWords(passage: Passage, key: AnswerKey, target: Target): Credit | undefined {
  const item = { value: key.expected, accept: key.accept, kind: key.kind };
  const ranges = key.accept ? locateItem(passage, item) : passage.locate(target);
  const range = mainMention(passage, ranges);
  if (range === undefined) return undefined;
  if (
    range.first === 0 &&
    range.last === passage.tokens.length - 1 &&
    !passage.text.includes("~")
  ) {
    return match(passage, range);
  }
  const stance = passage.stanceOf(range);
  if (stance !== "asserted") return notAsserted(passage, range, stance);

  const covered = coverage(passage, ranges);
  if (isInRow(passage, range, covered) || knownRival(passage, key, range)) {
    return notAsserted(passage, range, "hedged");
  }
  const isName = target.phrases[0]?.tokens[0]?.capital === true;
  const rival = displacingRival(passage, range, covered, isName);
  return rival ? mismatch(passage, rival, key.expected) : match(passage, range);
}

function gradeValue(attempt: Attempt): Credit {
  const { key } = attempt;
  const target = readTarget(key.expected, key.kind === "activity");
  if (target.phrases[0]?.letters === "") throw invalidKey(key, "has no words. Give the answer");
  const passage = answerOf(attempt);
  const credit = target.figure
    ? gradeFigure(passage, key, target.figure)
    : gradeWords(passage, key, target);
  return credit ?? noMatch(`Does not name ${quoted(key.expected)}.`);
}

/** A name, a word or a code, which the text must give as its one answer. */
export const valueKind: AnswerKind = { id: "value@1", name: "value", grade: gradeValue };

/** As `value`, with doers and crafts too: "You are a keen climber" names climbing. */
export const activityKind: AnswerKind = { id: "activity@1", name: "activity", grade: gradeValue };
