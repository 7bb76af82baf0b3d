import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { someIn } from "../../text/token.js";
import type { AnswerKind, Attempt } from "../attempt.js";
import { answerOf, isInQuestion, quoted } from "../evidence.js";
import type { Credit } from "../pipeline.js";
import { extrasOf } from "../lists/extras.js";
import { type Member, membersOf } from "../lists/members.js";
import { extentOf, listCredit } from "./list.js";
import { callsItLater, claimedOrder, type Placed } from "../lists/sequence.js";

const ORDERING = /^(?:order|then|first|next|last|finally|later|before|after|followed)$/;

function firstOfEach(mentions: readonly Placed[]): Placed[] {
  const seen = new Set<number>();
  return mentions.filter(({ item }) => !seen.has(item) && seen.add(item));
}

/** Whether items are only named, as in "Of A and B" or "You have had A, B and C". */
function isUnordered(passage: Passage, placed: readonly Placed[]): boolean {
  const { tokens } = passage;
  const first = clauseOf(passage.parsed, placed[0]?.first ?? 0).first;
  const closing = clauseOf(passage.parsed, placed.at(-1)?.first ?? 0);
  if (closing.link !== "and" && closing.link !== "or") return false;
  return !someIn(tokens, { first, last: closing.last }, ({ word }) => ORDERING.test(word));
}

/** The first mention of each item, after any opening that names them all in no order. */
function placesOf(passage: Passage, members: readonly Member[]): Placed[] {
  const all = members
    .flatMap(({ ranges }, item) => ranges.map(({ first, last }) => ({ first, last, item })))
    .sort((a, b) => a.first - b.first);
  const opening = firstOfEach(all);
  const rest = firstOfEach(all.slice(members.length));
  const restates = rest.length === members.length || (rest.length === 1 && members.length === 2);
  return restates && isUnordered(passage, opening) ? rest : opening;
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
  const members = membersOf(attempt, passage, true);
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
