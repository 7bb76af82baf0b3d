import { InputError, type Random } from "@tallyproof/core";
import type { Day, Scene, TellOptions } from "../family.js";
import { coinName } from "../world/coined-names.js";
import { createSpeaker } from "./grammar.js";
import { drawId } from "./ids.js";
import type { Run, ToldPair } from "./run.js";
import { pickSessions, type Session, timeOn } from "./timeline.js";

const SESSION_SECONDS = 50 * 60;

/** One family's workspace: the scenes that it is handed, and the pairs that it has told. */
export interface Stage {
  readonly sceneAt: (index: number) => Scene;
  readonly told: readonly ToldPair[];
}

/** What sets one family's stage apart. */
export interface StageOptions {
  readonly random: Random;
  /** The names that have been claimed or coined. The stage adds to them. */
  readonly taken: Set<string>;
  /** Everything must be seeded in wave 0, before the tool cases. */
  readonly earlyOnly: boolean;
}

export function createStage(run: Run, { random, taken, earlyOnly }: StageOptions): Stage {
  const told: ToldPair[] = [];
  const sessions = earlyOnly ? run.earlySessions : run.sessions;
  const say = createSpeaker(random, run.grammar);
  const claim = (name: string): boolean => taken.size < taken.add(name).size;
  const drawn = new Set<unknown>();

  function fresh<Item>(items: readonly Item[]): Item {
    const free = items.filter((item) => !drawn.has(item));
    if (free.length === 0) {
      const problem = `All ${items.length} items are taken. Pass a longer list or lower the quota.`;
      throw new InputError("NOTHING_FRESH", problem);
    }
    const item = random.pick(free);
    drawn.add(item);
    return item;
  }

  function tell(statement: string, options: TellOptions = {}): string {
    const session = options.day ? sessionOn(options.day, sessions) : random.pick(sessions);
    const { prompt, response, topic } = run.converse({ say, random }, statement, options.reply);
    const id = drawId(random);
    const sessionId = options.secondUser ? session.secondId : session.id;
    const timestamp = timeOn(session, session.start + random.int(0, SESSION_SECONDS));
    told.push({
      pair: { id, sessionId, timestamp, prompt, response },
      userId: options.secondUser ? run.secondUserId : run.mainUserId,
      // The protocol seeds the second user once, between the tool cases and the memory cases.
      wave: options.secondUser ? 1 : session.wave,
      topic: options.topic ?? topic,
      value: options.value,
    });
    return id;
  }

  const sceneAt = (index: number): Scene => ({
    index,
    random,
    cast: run.cast,
    say,
    part: run.grammar.part,
    claim,
    fresh,
    coin: () => coinName(random, claim),
    days: (count, options = {}) =>
      pickSessions(options.early ? run.earlySessions : sessions, random, count, options),
    tell,
  });
  return { sceneAt, told };
}

function sessionOn(day: Day, sessions: readonly Session[]): Session {
  const session = sessions.find(({ number }) => number === day.number);
  if (session) return session;
  throw new InputError("UNKNOWN_DAY", `Nobody talked on ${day.date}. Take days from scene.days().`);
}
