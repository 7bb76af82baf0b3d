import { type ConversationPair, type Random, randomStream, type RunSize } from "@tallyproof/core";
import type { Person } from "../family.js";
import type { converse } from "./conversation.js";
import { createGrammar, type Grammar } from "./grammar.js";
import { drawId } from "./ids.js";
import { planTimeline, type Session } from "./timeline.js";

/** Waves of memory cases. Two is the least that lets a write be read back. */
const WAVES: Readonly<Record<RunSize, number>> = { small: 2, medium: 3, full: 4 };

/** How a version casts and words the scenes of a {@link Family}. */
export interface Voice {
  readonly part: Grammar["part"];
  readonly drawCast: (random: Random) => readonly Person[];
  readonly converse: typeof converse;
  /** Makes a sentence of a request. */
  readonly finish: (request: string) => string;
}

/** What all the families of one dataset share. None of it depends on which families there are. */
export interface Run {
  readonly size: RunSize;
  readonly grammar: Grammar;
  readonly converse: Voice["converse"];
  readonly finish: Voice["finish"];
  readonly mainUserId: string;
  readonly secondUserId: string;
  readonly cast: readonly Person[];
  readonly sessions: readonly Session[];
  /** The sessions of wave 0. */
  readonly earlySessions: readonly Session[];
  /** The root of every stream. */
  readonly random: Random;
}

/** A pair, with what the generator knows about it. */
export interface ToldPair {
  readonly pair: ConversationPair;
  readonly userId: string;
  readonly wave: number;
  readonly topic: string;
  readonly value?: string;
}

export function planRun(seed: string, size: RunSize, stream: readonly string[], voice: Voice): Run {
  // Size and version are mixed in, so that a practice run tells nothing of a scored one.
  const random = randomStream(seed, "dataset", ...stream, size);
  const users = random.fork("users");
  const sessions = planTimeline(random.fork("timeline"), WAVES[size]);
  return {
    size,
    grammar: createGrammar(voice.part),
    converse: voice.converse,
    finish: voice.finish,
    mainUserId: drawId(users),
    secondUserId: drawId(users),
    // Frozen, since a plug-in that sorted it would shift the families after it.
    cast: Object.freeze(voice.drawCast(random.fork("cast"))),
    sessions,
    earlySessions: sessions.filter((session) => session.wave === 0),
    random,
  };
}
