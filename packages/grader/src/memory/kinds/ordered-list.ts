import { clauseOf } from "../../text/reach.js";
import type { Passage } from "../../text/passage.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import { answerOf, isInQuestion, quoted } from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { extrasOf, type Member, membersOf } from "./list-members.js";
import { extentOf, listCredit } from "./list.js";
import { callsItLater, claimedOrder, type Placed } from "./sequence.js";

/** The first mention of each item, skipping an opening "Of A and B," that only restates them. */
function placesOf(passage: Passage, members: readonly Member[]): Placed[] {
  const all = members
    .flatMap(({ ranges }, item) => ranges.map(({ first, last }) => ({ first, last, item })))
    .sort((a, b) => a.first - b.first);
  const opening = all[0] && passage.tokens[clauseOf(passage.parsed, all[0].first).first]?.word;
  const restates = (opening === "of" || opening === "between") && all.length > members.length;
  const seen = new Set<number>();
  return all
    .slice(restates ? members.length : 0)
    .filter(({ item }) => !seen.has(item) && seen.add(item));
}

/** Of two things that the question names, naming one settles the order. */
function impliedOrder(
  attempt: Attempt,
  passage: Passage,
  placed: readonly Placed[],
): number[] | undefined {
  const { items = [] } = attempt.key;
  const [only] = placed;
  if (items.length !== 2 || placed.length !== 1 || only === undefined) return undefined;
  if (!items.every(({ value }) => isInQuestion(attempt, value))) return undefined;
  return callsItLater(passage) ? [1 - only.item, only.item] : [only.item, 1 - only.item];
}

function gradeOrder(attempt: Attempt): Credit {
  const passage = answerOf(attempt);
  const members = membersOf(passage, attempt.key, true);
  const placed = placesOf(passage, members);
  const order = impliedOrder(attempt, passage, placed) ?? claimedOrder(passage, placed);
  if (order.length < members.length) {
    const credit = listCredit(passage, members, []);
    return { ...credit, score: 0, reason: placed.length === 0 ? credit.reason : "incomplete" };
  }
  const span = passage.spanOf(extentOf(members));
  const sequence = order.map((item) => quoted(members[item]?.item.value ?? "")).join(", ");
  const explanation = `Gives the order ${sequence}.`;
  if (order.some((item, place) => item !== place)) {
    return { score: 0, reason: "wrong-order", explanation, span };
  }
  const extras = placed.length < members.length ? [] : extrasOf(passage, attempt.key, members);
  return extras.length > 0
    ? listCredit(passage, members, extras)
    : { score: 1, reason: "match", explanation, span };
}

/** Every item, in the order that the text claims for them. Wrong extras cost. */
export const orderedListKind: AnswerKind = {
  id: "ordered-list@1",
  name: "ordered-list",
  grade: gradeOrder,
};
