import type { Passage } from "../../text/passage.js";
import type { Range } from "../../text/token.js";
import type { AnswerKind } from "../attempt.js";
import { answerOf, noMatch, quote, quoted } from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { extrasOf } from "../lists/extras.js";
import { type Member, membersOf } from "../lists/members.js";

/** From the first item that a text gives to the last. */
export function extentOf(members: readonly Member[]): Range {
  const firsts = members.flatMap(({ ranges }) => ranges.slice(0, 1));
  return {
    first: Math.min(...firsts.map(({ first }) => first)),
    last: Math.max(...firsts.map(({ last }) => last)),
  };
}

/** The items given, as a share of the items wanted plus the wrong ones added. */
export function listCredit(
  passage: Passage,
  members: readonly Member[],
  extras: readonly Range[],
): Credit {
  const missing = members.filter(({ ranges }) => ranges.length === 0);
  const found = members.length - missing.length;
  if (found === 0) return noMatch(`Gives none of the ${members.length} items.`);
  const [extra] = extras;
  const faults = [
    missing.length > 0
      ? `, without ${missing.map(({ item }) => quoted(item.value)).join(", ")}`
      : "",
    extra ? `, and adds ${quote(passage, extra)}` : "",
    extras.length > 1 ? ` and ${extras.length - 1} more` : "",
  ].join("");
  return {
    score: found / (members.length + extras.length),
    reason: faults === "" ? "match" : "partial",
    explanation: `Gives ${found} of the ${members.length} items${faults}.`,
    span: passage.spanOf(extra ?? extentOf(members)),
  };
}

/** A set of items in any order. Missing ones and wrong extras both cost. */
export const listKind: AnswerKind = {
  id: "list@1",
  name: "list",
  grade(attempt) {
    const passage = answerOf(attempt);
    const members = membersOf(attempt, passage, passage.question.time !== "present");
    return listCredit(passage, members, extrasOf(passage, attempt.key, members));
  },
};
