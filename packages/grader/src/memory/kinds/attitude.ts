import type { AnswerItem } from "@tallyproof/core";
import { isGuess } from "../../text/alternatives.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import {
  coverage,
  fieldsOf,
  firstGuess,
  invalidKey,
  isInQuestion,
  locateItem,
  match,
  noMatch,
  notAsserted,
  quote,
  quoted,
} from "../evidence.js";
import type { Credit } from "../pipeline.js";
import {
  type Attitude,
  attitudesIn,
  impliedAttitude,
  isPastLiking,
  repliedAttitude,
} from "../statements/attitudes.js";

/** Whether a text sets an attitude beside its own as another possibility, or just says both. */
function isAlternative(passage: Passage, other: Attitude): boolean {
  const clause = clauseOf(passage.parsed, other.first);
  const isFlatStatement = clause.link === "start" && clause.novel <= 2 && !clause.past;
  return clause.link === "or" || isFlatStatement || isGuess(passage.parsed, clause);
}

function gradeAttitude(
  passage: Passage,
  activity: AnswerItem,
  continues: boolean,
): Credit | undefined {
  const subject = locateItem(passage, activity);
  const all = attitudesIn(passage, coverage(passage, subject));
  const present = all.filter((attitude) => !isPastLiking(passage, attitude));
  const resumed = all.findLast(({ resumes }) => resumes);
  const reply = repliedAttitude(passage);
  const stated = resumed ?? present[0] ?? reply ?? impliedAttitude(passage, subject) ?? all[0];
  if (stated === undefined) return undefined;
  if (stated.continues !== continues) {
    const truth = `${quoted(activity.value)} was ${continues ? "kept up" : "given up"}`;
    const explanation = `Says ${quote(passage, stated)}, but ${truth}.`;
    return { score: 0, reason: "mismatch", explanation, span: passage.spanOf(stated) };
  }
  const wavers = (other: Attitude): boolean =>
    other.continues !== continues && other.first > stated.last && isAlternative(passage, other);
  const isHedged = present.some(wavers) || reply?.continues === !continues;
  return isHedged ? notAsserted(passage, stated, "hedged") : match(passage, stated, "Says");
}

function gradeActivity(attempt: Attempt, continues: boolean): Credit {
  const [item] = attempt.key.items ?? [];
  if (!item) throw invalidKey(attempt.key, "has no items. Give the activity as its one item");
  const activity = { ...item, kind: "activity" };
  const isNamed = fieldsOf(attempt).some((passage) => locateItem(passage, activity).length > 0);
  if (!isNamed && !isInQuestion(attempt, item.value)) {
    return noMatch(`Does not name ${quoted(item.value)}.`);
  }
  const read = (passage: Passage): Credit | undefined =>
    gradeAttitude(passage, activity, continues);
  return firstGuess(attempt, read, `Does not say whether ${quoted(item.value)} goes on.`);
}

/** The user has given an activity up, and the text must say so. */
export const reversalKind: AnswerKind = {
  id: "reversal@1",
  name: "reversal",
  grade: (attempt) => gradeActivity(attempt, false),
};

/** The user still keeps an activity up, and the text must say so. */
export const persistenceKind: AnswerKind = {
  id: "persistence@1",
  name: "persistence",
  grade: (attempt) => gradeActivity(attempt, true),
};
