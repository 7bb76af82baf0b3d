import { formatTime, InputError, type Random } from "@tallyproof/core";
import { checkNumber, DAY, daysFromDate } from "@tallyproof/core/internal";
import type { Day, DayOptions } from "../family.js";
import { drawId } from "./ids.js";

/** One day's conversation with the assistant. */
export interface Session extends Day {
  readonly id: string;
  /** The second user's conversation of the same day. */
  readonly secondId: string;
  /** In seconds after midnight, UTC. */
  readonly start: number;
  readonly wave: number;
}

const SESSIONS = 160;
const LEAST_GAP = 2;
const GREATEST_GAP = 4;
const FIRST_START = { year: 2023, month: 6, day: 1 };
const START_SPREAD = 540;

/** About sixteen months of sessions, cut into wave 0 and `waves` more of equal length. */
export function planTimeline(random: Random, waves: number): Session[] {
  let number = daysFromDate(FIRST_START) + random.int(0, START_SPREAD);
  return Array.from({ length: SESSIONS }, (_, index) => {
    number += random.int(LEAST_GAP, GREATEST_GAP);
    return {
      number,
      date: formatTime(number * DAY).slice(0, "yyyy-mm-dd".length),
      id: drawId(random),
      secondId: drawId(random),
      start: random.int(7 * 3600, 21 * 3600),
      wave: Math.floor((index * (waves + 1)) / SESSIONS),
    };
  });
}

/** Picks sessions as `Scene.days` promises, counting on the least and greatest gap alone. */
export function pickSessions(
  sessions: readonly Session[],
  random: Random,
  count: number,
  { apart = 1, within = Infinity }: DayOptions,
): Session[] {
  checkNumber("The number of days", count, { min: 1, integer: true });
  const stride = Math.ceil(checkNumber("apart", apart, { min: 1 }) / LEAST_GAP);
  const window = Math.min(sessions.length, Math.floor(within / GREATEST_GAP) + 1);
  const slack = window - 1 - (count - 1) * stride;
  if (!(slack >= 0)) {
    throw new InputError(
      "TOO_FEW_DAYS",
      `The timeline has no room for ${count} days that are ${apart} apart. Ask for fewer or closer days, or a longer span.`,
    );
  }
  const first = random.int(0, sessions.length - window);
  const offsets = Array.from({ length: count }, () => random.int(0, slack)).sort((a, b) => a - b);
  return offsets.flatMap((offset, index) => sessions[first + offset + index * stride] ?? []);
}

const pad = (value: number): string => `${value < 10 ? "0" : ""}${Math.floor(value)}`;

/** The RFC 3339 time that lies `time` seconds into a day. */
export function timeOn(day: Day, time: number): string {
  return `${day.date}T${pad(time / 3600)}:${pad((time / 60) % 60)}:${pad(time % 60)}Z`;
}
