import { type Cue, type CueTable, cueTable } from "./cues.js";
import { relationOf, Role } from "./lexicon.js";
import { Pause, plays, type Token, tokenAt } from "./token.js";
import { wordMap } from "./word-list.js";

/** What a question tells the reader about its answer. */
export interface Question {
  readonly tokens: readonly Token[];
  /** The {@link topicOf} of each of its content words. */
  readonly topics: readonly string[];
  /** `former` asks for a state that has since changed: "Where did I live before?" */
  readonly time: "present" | "past" | "former";
  /** The user is its subject: "Where do I live?", and not "Where does my mother live?" */
  readonly aboutUser: boolean;
  /** The relations that it names, such as `mother`. */
  readonly people: readonly string[];
  readonly asksWho: boolean;
  /** It asks what is avoided, so "You can't eat peanuts" names the answer. */
  readonly asksAvoided: boolean;
  /** It asks about a plan or a wish, so a plan or a wish answers it. */
  readonly asksIntent: boolean;
  /** Yes or no would answer it. */
  readonly polar: boolean;
}

export const QUESTION_CUES: CueTable<string> = /* @__PURE__ */ cueTable("question", "word", {
  former: `previous, previously, former, formerly, original, originally, initial, initially,
    used to, use to, old, prior, at first, back then, come from, i from, grow up, born`,
  // These ask for an earlier state only in the past tense.
  earlier: `before, first, earlier, until, as of, at the time, back in, back when, start, begin,
    when i, ago, from, back on`,
  present: "now, currently, current, these days, today, nowadays, still, latest",
  avoided: `not, never, allergic, allergy, allergies, intolerant, intolerance, avoid, avoiding,
    dislike, hate, restriction, restrictions`,
  intent: `plan, plans, planning, planned, want, wanted, hope, hoping, wish, dream, considering,
    considered, thinking, intend, would, if, goal, target, budget, quote, quoted, estimate, expect,
    expected, next, going to, will, supposed`,
  who: "who, whom, whose",
  none: "how old, not counting, not including, not remember, not recall, if you, would you",
});

const SAME_TOPIC = /* @__PURE__ */ wordMap({
  work: "job occupation profession employer employ",
  live: "home resid",
  cost: "pric price",
});

export function usesWord({ tokens }: Question, word: string): boolean {
  return tokens.some((token) => token.word === word);
}

/** What related words share, so that "allergy" answers to "allergic". */
export function topicOf({ stem }: Token): string {
  return SAME_TOPIC.get(stem) ?? (stem.length > 5 ? stem.slice(0, 5) : stem);
}

export function readQuestion(tokens: readonly Token[], cues: readonly Cue<string>[]): Question {
  const has = (meaning: string): boolean => cues.some((cue) => cue.meaning === meaning);
  const topics: string[] = [];
  const people: string[] = [];
  let past = false;
  let aboutUser = false;
  let namesSomeone = false;
  for (const token of tokens) {
    namesSomeone ||= token.capital && token.roles === 0 && token.pause <= Pause.comma;
    if (!plays(token, Role.filler)) topics.push(topicOf(token));
    if (plays(token, Role.person)) people.push(relationOf(token.word) ?? token.word);
    past ||= plays(token, Role.past);
    aboutUser ||= token.word === "i";
  }
  const former = has("former") || (past && has("earlier"));
  return {
    tokens,
    topics,
    time: has("present") ? "present" : former ? "former" : past ? "past" : "present",
    aboutUser: aboutUser && !namesSomeone,
    people,
    asksWho: has("who"),
    asksAvoided: has("avoided"),
    asksIntent: has("intent"),
    polar: plays(tokenAt(tokens, 0), Role.auxiliary) && !tokens.some(({ word }) => word === "or"),
  };
}
