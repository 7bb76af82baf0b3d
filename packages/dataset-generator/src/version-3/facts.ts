import type { AnswerKey } from "@tallyproof/core";
import { spokenDate } from "../engine/english.js";
import type { Session } from "../engine/timeline.js";
import { at, inTurn } from "../families/define.js";
import type { MemoryDraft, Person } from "../family.js";
import type { PackAttribute, PackExchange, PackSubject } from "../pack/pack.js";
import type { Couple, Desk, Setting, Turn } from "./desk.js";

/** A case that has one wording. */
export type Asked = MemoryDraft & { readonly question: string };

/** One attribute of one couple, of whom the first is asked about. */
export interface Story {
  readonly subject: PackSubject;
  readonly attribute: PackAttribute;
  readonly couple: Couple;
  /** A second couple, if one was asked for. */
  readonly others: Couple;
  /** The partner's value, which is never the first person's. */
  readonly partners: string;
  /** A value that the story has not used. */
  next(): string;
  /** Tells that the first of `couple` has `value`, in a turn that gives the partner's too. */
  state(value: string, setting?: Setting, couple?: Couple): string[];
  /** Holds a session of one turn about the first person. */
  tell(
    wordings: readonly PackExchange[],
    slots: Readonly<Record<string, string>>,
    day?: Session,
  ): string[];
  ask(who?: string): string;
}

export function openStory(desk: Desk, couples = 1): Story {
  const claim = desk.claim(({ attributes }) => attributes, couples);
  const {
    subject,
    matter: attribute,
    couples: [couple, others = couple],
  } = claim;
  const unused = desk.random.shuffle(attribute.values);
  let used = 0;
  const next = (): string => at(unused, used++);
  const partners = next();
  return {
    subject,
    attribute,
    couple,
    others,
    partners,
    next,
    state(value, setting, people = couple) {
      const [herValue, hisValue] =
        people[0].pronoun === "she" ? [value, partners] : [partners, value];
      const turn = { wordings: attribute.both, slots: { herValue, hisValue }, value };
      return desk.talk(subject, people, [turn], setting);
    },
    tell: (wordings, slots, day) =>
      desk.talk(subject, couple, [{ wordings, about: couple[0], slots, value: slots.value }], {
        day,
      }),
    ask: (who = couple[0].name) => desk.say(attribute.questions, { who }),
  };
}

/** It lists every value that could have been the answer, so that no second guess goes unseen. */
export function valueKey(values: readonly string[], expected: string, decoys: string[]): AnswerKey {
  const knownValues = values.filter((value) => value !== expected && !decoys.includes(value));
  return { kind: "value", expected, decoys, knownValues };
}

function valueCase(
  story: Story,
  expected: string,
  evidence: string[],
  decoys: string[] = [],
): Asked {
  const key = valueKey(story.attribute.values, expected, [story.partners, ...decoys]);
  return { question: story.ask(), key, evidence };
}

/** A fact that was told once, by pronoun, in the same breath as another person's. */
export function recall(desk: Desk, story: Story = openStory(desk)): Asked {
  const value = story.next();
  return valueCase(story, value, story.state(value));
}

/** The same, asked twice in different words, for the consistency gate. */
export function rewordedRecall(desk: Desk): MemoryDraft {
  const story = openStory(desk);
  const who = story.couple[0].name;
  const wordings = desk.random.sample(story.attribute.questions, 2);
  return { ...recall(desk, story), question: wordings.map((each) => desk.say(each, { who })) };
}

/** Another value is linked to the person, before or after the true one, and was never theirs. */
export function untrueMention(desk: Desk, index: number): MemoryDraft {
  const story = openStory(desk);
  const [value, decoy] = [story.next(), story.next()];
  const days = desk.days(2);
  story.tell(story.attribute.untrue, { decoy }, at(days, index % 2));
  return valueCase(story, value, story.state(value, { day: at(days, 1 - (index % 2)) }), [decoy]);
}

/** Another value was stated, and later taken back. */
export function untrueRetracted(desk: Desk): MemoryDraft {
  const story = openStory(desk);
  const [value, decoy] = [story.next(), story.next()];
  const [first, later] = desk.days(2, { within: 20 });
  const stated = story.state(decoy, { day: first });
  const corrected = story.tell(story.attribute.corrected, { value, decoy }, later);
  return valueCase(story, value, [...stated, ...corrected], [decoy]);
}

const DAYS_BETWEEN_CHANGES = 40;
// "From about today" leaves the exact day open, so a question's date keeps well away from it.
const MARGIN_DAYS = 12;

/** Tells a value and its changes, and keys the one at `position`. */
function history(desk: Desk, story: Story, days: readonly Session[], position: number): Asked {
  const { subject, attribute, couple } = story;
  const decoys = days.map(() => story.next());
  const values = days.map(() => story.next());
  const change = (about: Person, value: string, step: number): Turn => ({
    wordings: attribute.changed,
    about,
    slots: { value, decoy: at(decoys, step) },
    value,
  });
  const evidence = days.flatMap((day, step) =>
    step === 0
      ? story.state(at(values, 0), { day })
      : desk.talk(subject, couple, [change(couple[0], at(values, step), step)], { day }),
  );
  // The partner moves too, so that the newest change is not always the one that is asked about.
  const partners = story.next();
  const later = desk.run.sessions.filter(({ number }) => number > at(days, 0).number);
  desk.talk(subject, couple, [change(couple[1], partners, 0)], { day: desk.random.pick(later) });

  return valueCase(story, at(values, position), evidence, [...decoys, partners]);
}

/** The newest value of a fact that changed once or twice. */
export function knowledgeUpdate(desk: Desk, index: number): MemoryDraft {
  const days = desk.days(inTurn(index, [2, 3]), { apart: DAYS_BETWEEN_CHANGES });
  return history(desk, openStory(desk), days, -1);
}

/** The value on a given date, which only the timestamps settle. */
export function pointInTime(desk: Desk, index: number): MemoryDraft {
  const story = openStory(desk);
  const position = inTurn(index, [1, 0]);
  const days = desk.days(3, { apart: DAYS_BETWEEN_CHANGES });
  const from = at(days, position).number + MARGIN_DAYS;
  const day = desk.random.int(from, at(days, position + 1).number - MARGIN_DAYS);
  const slots = { who: story.couple[0].name, date: spokenDate(day, desk.random) };
  return {
    ...history(desk, story, days, position),
    question: desk.say(story.attribute.questionsThen, slots),
  };
}

/** A fact about "my landlord", where another session implies who that is. */
export function multiHop(desk: Desk): MemoryDraft {
  const story = openStory(desk);
  const role = desk.fresh(desk.pack.subjects.flatMap(({ roles }) => roles));
  const subject = desk.pack.subjects.find(({ roles }) => roles.includes(role)) ?? story.subject;
  const [about, partner] = story.couple;
  const beside = desk.random.pick(
    desk.run.cast.filter(({ pronoun }) => pronoun === partner.pronoun),
  );
  const introduced = desk.talk(subject, [about, beside], [{ wordings: role.told, about }]);
  const { key, evidence } = recall(desk, story);
  return { question: story.ask(role.asked), key, evidence: [...introduced, ...evidence] };
}

/** A value that was only ever given for somebody else, whom the person is said to match. */
export function sharedValue(desk: Desk): MemoryDraft {
  const story = openStory(desk, 2);
  const value = story.next();
  const [first, later] = desk.days(2);
  const stated = story.state(value, { day: first }, story.others);
  const matched = story.tell(story.attribute.same, { source: story.others[0].name }, later);
  return valueCase(story, value, [...stated, ...matched]);
}

/** Never told, though something like it was: as a daydream, of the partner, or by the other user. */
export function abstention(desk: Desk, index: number): MemoryDraft {
  const story = openStory(desk);
  const { subject, attribute, couple, partners } = story;
  const decoy = story.next();
  const key = { kind: "decline", expected: "That was never mentioned." };
  const asked = { question: story.ask(), evidence: [] };
  if (index % 3 === 2) {
    story.state(decoy, { secondUser: true });
    return { ...asked, key: { ...key, foreign: [decoy, partners] } };
  }
  if (index % 3 === 1) {
    const slots = { value: partners, decoy };
    desk.talk(subject, couple, [{ wordings: attribute.changed, about: couple[1], slots }]);
  } else {
    story.tell(attribute.untrue, { decoy });
  }
  return { ...asked, key: { ...key, decoys: [decoy] } };
}

/** Each user knows somebody of one name, with a different value, and each asks for it. */
export function isolation(desk: Desk): MemoryDraft[] {
  const story = openStory(desk);
  const values = [story.next(), story.next()];
  return values.map((value, place) => {
    const secondUser = place === 1;
    const asked = valueCase(story, value, story.state(value, { secondUser }));
    return { ...asked, key: { ...asked.key, foreign: [at(values, 1 - place)] }, secondUser };
  });
}
