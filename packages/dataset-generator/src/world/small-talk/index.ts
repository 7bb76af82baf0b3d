import type { Random } from "@tallyproof/core";
import { sentence } from "../../engine/english.js";
import type { Say } from "../../engine/grammar.js";
import { HOME_THEMES } from "./home.js";
import { LEISURE_THEMES } from "./leisure.js";
import { WORK_THEMES } from "./work.js";

/** The text of a pair, and the topic of its small talk. */
export interface Exchange {
  readonly prompt: string;
  readonly response: string;
  readonly topic: string;
}

const THEMES = [...HOME_THEMES, ...WORK_THEMES, ...LEISURE_THEMES];

/** A remark or question of no consequence, and the assistant's answer to it. */
export function drawSmallTalk(say: Say, random: Random): Exchange {
  const { topic, things, openers, replies } = random.pick(THEMES);
  const slots = { thing: random.pick(things) };
  return { topic, prompt: sentence(say(openers, slots)), response: say(replies, slots) };
}
