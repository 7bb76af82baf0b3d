import { sum } from "@tallyproof/core";
import { dollars, listOf } from "../engine/english.js";
import { at, inTurn } from "../families/define.js";
import type { MemoryDraft, Person } from "../family.js";
import type { PackExchange } from "../pack/pack.js";
import type { Claim, Desk, Turn } from "./desk.js";
import { valueKey } from "./facts.js";

/**
 * Spreads turns over `sessions` days, in their order, with the other turns among them. Returns the
 * ids that a reader of `turns` needs.
 */
function spread(
  desk: Desk,
  claim: Claim<unknown>,
  sessions: number,
  turns: readonly Turn[],
  others: readonly Turn[],
): string[] {
  const places = others.map(() => desk.random.int(0, sessions - 1));
  return desk.days(sessions).flatMap((day, place) => {
    const held = turns.filter((_, step) => Math.floor((step * sessions) / turns.length) === place);
    for (const other of others.filter((_, step) => places[step] === place)) {
      held.splice(desk.random.int(0, held.length), 0, other);
    }
    const [opener = "", ...ids] = desk.talk(claim.subject, claim.couples[0], held, { day });
    return [opener, ...ids.filter((_, step) => turns.includes(at(held, step)))];
  });
}

type Amounts = Record<"payments" | "refunds" | "quotes", number[]> &
  Record<"partners" | "answer", number>;

/** All come from one range, and in varying numbers, so that only the words tell which count. */
function drawAmounts(desk: Desk, index: number, isDifference: boolean): Amounts {
  const draw = (count: number): number[] =>
    Array.from({ length: count }, () => desk.random.int(40, 640));
  const payments = draw(inTurn(index, [3, 2, 3, 4, 3]));
  const refunds = draw(inTurn(index, [0, 1, 1]));
  const quotes = draw(desk.random.int(refunds.length > 0 ? 0 : 1, 2));
  const partners = sum(draw(1));
  const answer = sum(payments) - sum(refunds) - (isDifference ? partners : 0);
  const told = [...payments, ...refunds, ...quotes, partners];
  const isFair = answer > 0 && !told.includes(answer) && sum(refunds) < Math.max(...payments);
  return isFair
    ? { payments, refunds, quotes, partners, answer }
    : drawAmounts(desk, index, isDifference);
}

/** What somebody has paid, net of a refund, or how much more that is than their partner has. */
export function computedAnswer(desk: Desk, index: number): MemoryDraft {
  const claim = desk.claim(({ spending }) => [spending]);
  const { paid, refunded, unpaid, totalQuestions, differenceQuestions } = claim.matter;
  const [person, partner] = claim.couples[0];
  const turn = (wordings: readonly PackExchange[], about: Person, amount: number): Turn => ({
    wordings,
    about,
    slots: { amount: dollars(amount) },
  });

  const isDifference = index % 4 === 3;
  const { payments, refunds, quotes, partners, answer } = drawAmounts(desk, index, isDifference);
  const own = [
    ...payments.map((amount) => turn(paid, person, amount)),
    ...refunds.map((amount) => turn(refunded, person, amount)),
  ];
  const theirs = turn(paid, partner, partners);
  const unspent = quotes.map((amount) => turn(unpaid, person, amount));

  const slots = { who: person.name, other: partner.name };
  return {
    question: desk.say(isDifference ? differenceQuestions : totalQuestions, slots),
    key: { kind: "money", expected: dollars(answer) },
    evidence: isDifference
      ? spread(desk, claim, 3, own.toSpliced(desk.random.int(0, own.length), 0, theirs), unspent)
      : spread(desk, claim, Math.min(3, own.length), own, [...unspent, theirs]),
  };
}

/** A list or a count of what somebody has left, after gains, a loss and near misses. */
export function multiSession(desk: Desk, index: number): MemoryDraft {
  const claim = desk.claim(({ collection }) => [collection]);
  const { values, gained, lost, missed, listQuestions, countQuestions } = claim.matter;
  const [person, partner] = claim.couples[0];
  const counting = index % 3 === 2;
  const length = counting ? desk.random.int(2, 6) : inTurn(index, [2, 3]);
  const drawn = desk.random.shuffle(values);
  const [partners = "", ...kept] = drawn.splice(0, length + 1);
  const gone = drawn.splice(0, Number(index % 4 !== 3));
  const misses = drawn.splice(0, desk.random.int(1 - gone.length, 2));
  const turn = (wordings: readonly PackExchange[], about: Person, value: string): Turn => ({
    wordings,
    about,
    slots: { value, decoy: value },
    value,
  });

  const gains = desk.random.shuffle([...gone, ...kept]);
  const own = gains.map((value) => turn(gained, person, value));
  for (const value of gone) {
    own.splice(desk.random.int(gains.indexOf(value) + 1, own.length), 0, turn(lost, person, value));
  }
  const others = [
    ...misses.map((value) => turn(missed, person, value)),
    turn(gained, partner, partners),
  ];
  const items = kept.map((value) => ({ value }));
  return {
    question: desk.say(counting ? countQuestions : listQuestions, { who: person.name }),
    key: counting
      ? { kind: "number", expected: String(length) }
      : { kind: "list", expected: listOf(kept), items, decoys: [...gone, ...misses, partners] },
    evidence: spread(desk, claim, Math.ceil((own.length + 1) / 2), own, others),
  };
}

/** The assistant named two, and the user took one without naming it. */
export function assistantRecall(desk: Desk, index: number): MemoryDraft {
  const {
    subject,
    matter,
    couples: [couple],
  } = desk.claim(({ advice }) => [advice]);
  const [expected = "", decoy = ""] = desk.random.sample(matter.values, 2);
  const tookFirst = index % 2 === 0;
  const slots = tookFirst ? { first: expected, second: decoy } : { first: decoy, second: expected };
  return {
    question: desk.say(matter.questions, { who: couple[0].name }),
    key: valueKey(matter.values, expected, [decoy]),
    evidence: desk.talk(subject, couple, [
      { wordings: matter.offers, about: couple[0], slots, value: expected },
      { wordings: tookFirst ? matter.tookFirst : matter.tookSecond, follows: true },
    ]),
  };
}
