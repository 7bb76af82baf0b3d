import { formatTime } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import { listOf } from "../engine/english.js";
import type { Session } from "../engine/timeline.js";
import { at, inTurn } from "../families/define.js";
import type { MemoryDraft } from "../family.js";
import type { PackSubject } from "../pack/pack.js";
import type { Claim, Couple, Desk } from "./desk.js";

type EventClaim = Claim<PackSubject["events"][number]>;

interface Happening {
  readonly who: string;
  readonly event: string;
  /** In days since 1970. */
  readonly day: number;
  readonly evidence: readonly string[];
}

// More than the most that a phrase reaches back, so that no two events share a day.
const DAYS_APART = 24;

const claimEvent = (desk: Desk, couples = 1): EventClaim =>
  desk.claim(({ events }) => events, couples);

function happen(
  desk: Desk,
  { subject, matter }: EventClaim,
  couple: Couple,
  day: Session,
): Happening {
  const { text, daysAgo } = desk.random.pick(desk.pack.time.phrases);
  const turn = { wordings: matter.told, about: couple[0], slots: { when: text } };
  const evidence = desk.talk(subject, couple, [turn], { day });
  return { who: couple[0].name, event: matter.asked, day: day.number - daysAgo, evidence };
}

function happenOnce(desk: Desk, day: Session): Happening {
  const claim = claimEvent(desk);
  return happen(desk, claim, claim.couples[0], day);
}

function dateCase(desk: Desk): MemoryDraft {
  const { who, event, day, evidence } = happenOnce(desk, at(desk.days(1), 0));
  const expected = formatTime(day * DAY).slice(0, "yyyy-mm-dd".length);
  return {
    question: desk.say(desk.pack.time.dateQuestions, { who, event }),
    key: { kind: "date", expected },
    evidence,
  };
}

function gapCase(desk: Desk): MemoryDraft {
  const days = desk.days(2, { apart: DAYS_APART, within: 160 });
  const [first, second] = [happenOnce(desk, at(days, 0)), happenOnce(desk, at(days, 1))];
  const slots = { who: first.who, event: first.event, other: second.who, otherEvent: second.event };
  return {
    question: desk.say(desk.pack.time.gapQuestions, slots),
    key: { kind: "duration", expected: `${second.day - first.day} days` },
    evidence: [...first.evidence, ...second.evidence],
  };
}

function orderCase(desk: Desk): MemoryDraft {
  const claim = claimEvent(desk, 4);
  const happenings = desk
    .days(claim.couples.length, { apart: DAYS_APART })
    .map((day, step) => happen(desk, claim, at(claim.couples, step), day));
  const names = happenings.map(({ who }) => who);
  // Echoing the question must earn nothing, so no two names follow each other as they should.
  let asked = names;
  while (asked.some((name, place) => names[names.indexOf(name) + 1] === (asked[place + 1] ?? ""))) {
    asked = desk.random.shuffle(names);
  }
  return {
    question: desk.say(desk.pack.time.orderQuestions, {
      people: listOf(asked),
      event: claim.matter.asked,
    }),
    key: {
      kind: "ordered-list",
      expected: names.join(", "),
      items: names.map((value) => ({ value })),
    },
    evidence: happenings.flatMap(({ evidence }) => evidence),
  };
}

/** The date of an event, the days between two, or an order, from timestamps and words like "yesterday". */
export function temporalReasoning(desk: Desk, index: number): MemoryDraft {
  return inTurn(index, [dateCase, gapCase, orderCase, dateCase, gapCase])(desk);
}
