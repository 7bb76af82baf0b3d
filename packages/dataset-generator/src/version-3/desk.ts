import { InputError, type Random } from "@tallyproof/core";
import { sentence } from "../engine/english.js";
import { createSpeaker, type Say } from "../engine/grammar.js";
import { drawId } from "../engine/ids.js";
import type { Run, ToldPair } from "../engine/run.js";
import { pickSessions, type Session, timeOn } from "../engine/timeline.js";
import type { DayOptions, Person, Slots } from "../family.js";
import type { PackExchange, PackSubject, WordingPack } from "../pack/pack.js";

/** A woman and a man, in random order. Questions are about the first. */
export type Couple = readonly [Person, Person];

/** One exchange, before it is worded. */
export interface Turn {
  readonly wordings: readonly PackExchange[];
  /** Whom its pronouns stand for. */
  readonly about?: Person;
  readonly slots?: Slots;
  /** For other cases' `knownValues`. */
  readonly value?: string;
  /** Answers the turn before it, so no small talk may come between. */
  readonly follows?: boolean;
}

/** When a session takes place, and whose it is. */
export interface Setting {
  readonly day?: Session | undefined;
  readonly secondUser?: boolean;
}

/** A matter of the pack, such as an attribute, with people of whom nothing else tells it. */
export interface Claim<Matter> {
  readonly subject: PackSubject;
  readonly matter: Matter;
  readonly couples: readonly [Couple, ...Couple[]];
}

/** What a family of version 3 writes with. */
export interface Desk {
  readonly pack: WordingPack;
  readonly run: Run;
  readonly random: Random;
  readonly say: Say;
  /** All that the family has told. */
  readonly told: readonly ToldPair[];
  days(count: number, options?: DayOptions): Session[];
  /** Picks one of the pack's matters, and `count` couples that no other scene has for it. */
  claim<Matter extends object>(
    mattersOf: (subject: PackSubject) => readonly Matter[],
    count?: number,
  ): Claim<Matter>;
  /** One of `items` that no scene has had. */
  fresh<Item>(items: readonly Item[]): Item;
  /** Holds a session on a subject. Returns the ids of its opener and of each turn. */
  talk(subject: PackSubject, couple: Couple, turns: readonly Turn[], setting?: Setting): string[];
  /** Holds a session of just these turns, and returns their ids. */
  note(title: string, turns: readonly Turn[], setting?: Setting): string[];
}

const PRONOUNS: Readonly<Record<Person["pronoun"], Slots>> = {
  she: { he: "she", him: "her", his: "her" },
  he: { he: "he", him: "him", his: "his" },
};

// A day is cut into periods that each hold one session, so that turns never interleave.
const FIRST_PERIOD = 7 * 3600;
const PERIOD_SECONDS = 20 * 60;
const PERIODS = 45;
const CHAT_CHANCE = 0.4;

function usedUp(): InputError {
  return new InputError(
    "NOTHING_FRESH",
    "The pack has too little for these quotas. Lower one, or add to the pack.",
  );
}

/** Returns a function that opens a desk for one family. Desks share what has been claimed. */
export function openDesks(run: Run, pack: WordingPack): (family: string) => Desk {
  const casting = run.random.fork("couples");
  const women = run.cast.filter(({ pronoun }) => pronoun === "she");
  const men = run.cast.filter(({ pronoun }) => pronoun === "he");
  const freeCouples = new Map<object, Couple[]>();
  const booked = new Map<Session, Set<number>>();
  const drawn = new Set<unknown>();

  function couplesFor(matter: object): Couple[] {
    let couples = freeCouples.get(matter);
    if (couples) return couples;
    const partners = casting.shuffle(men);
    couples = casting.shuffle(women).map((woman, place): Couple => {
      const man = partners[place] ?? woman;
      return casting.chance(0.5) ? [woman, man] : [man, woman];
    });
    freeCouples.set(matter, couples);
    return couples;
  }

  function startOn(day: Session, random: Random): number {
    const taken = booked.get(day) ?? new Set();
    let period = random.int(0, PERIODS - 1);
    while (taken.has(period) && taken.size < PERIODS) period = (period + 1) % PERIODS;
    booked.set(day, taken.add(period));
    return FIRST_PERIOD + period * PERIOD_SECONDS + random.int(0, PERIOD_SECONDS / 4);
  }

  return (family) => {
    const random = run.random.fork(`family ${family}`);
    const say = createSpeaker(random, run.grammar);
    const told: ToldPair[] = [];

    function note(title: string, turns: readonly Turn[], setting: Setting = {}): string[] {
      const { day = random.pick(run.sessions), secondUser } = setting;
      const sessionId = drawId(random);
      let time = startOn(day, random);
      return turns.map(({ wordings, about, slots = {}, value }) => {
        const pronouns = about ? PRONOUNS[about.pronoun] : {};
        const [user, assistant] = random.pick(wordings);
        const pair = {
          id: drawId(random),
          sessionId,
          timestamp: timeOn(day, (time += random.int(20, 110))),
          prompt: sentence(say(user, slots, pronouns)),
          response: sentence(say(assistant, slots, pronouns)),
        };
        const userId = secondUser ? run.secondUserId : run.mainUserId;
        // The protocol seeds the second user once.
        told.push({ pair, userId, wave: secondUser ? 1 : day.wave, topic: title, value });
        return pair.id;
      });
    }

    function talk(
      subject: PackSubject,
      couple: Couple,
      turns: readonly Turn[],
      setting?: Setting,
    ): string[] {
      const [who = "", other = ""] = random.shuffle(couple).map(({ name }) => name);
      const all: Turn[] = [{ wordings: subject.openers, slots: { who, other } }, ...turns];
      const place = random.int(1, all.length);
      const chats = random.chance(CHAT_CHANCE) && !all[place]?.follows;
      if (!chats) return note(subject.title, all, setting);
      const withChat = all.toSpliced(place, 0, { wordings: subject.chat });
      return note(subject.title, withChat, setting).toSpliced(place, 1);
    }

    return {
      pack,
      run,
      random,
      say,
      told,
      note,
      talk,
      days: (count, options = {}) => pickSessions(run.sessions, random, count, options),
      claim(mattersOf, count = 1) {
        const open = [];
        for (const subject of pack.subjects) {
          for (const matter of mattersOf(subject)) {
            if (couplesFor(matter).length >= count) open.push({ subject, matter });
          }
        }
        if (open.length === 0) throw usedUp();
        const picked = random.pick(open);
        const couples = couplesFor(picked.matter).splice(-count) as [Couple, ...Couple[]];
        return { ...picked, couples };
      },
      fresh(items) {
        const free = items.filter((item) => !drawn.has(item));
        if (free.length === 0) throw usedUp();
        const item = random.pick(free);
        drawn.add(item);
        return item;
      },
    };
  };
}
