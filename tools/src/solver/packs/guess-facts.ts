import { dayOf, type Fact, ME } from "./facts.js";
import { findTurns, findValues, type Turn } from "./induce.js";
import { best, type Classifier, wanted } from "./learn.js";
import type { Session } from "./reader.js";

export const CODE = /\b[A-Z]{2}\d[A-Z]\d[A-Z]\b/;
export const EMAIL = /\S+@\S+\.example/g;

const COUNTS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split(
    " ",
  );
const TIME =
  /(?:(\w+) (day|week|night|fortnight)s? (?:ago|back|earlier))(?: (yesterday))?|(before yesterday|before last)|(yesterday|last night)|today|this (?:very )?(?:morning|afternoon|evening)|last week/i;

function daysAgo(text: string): number | undefined {
  const found: (string | undefined)[] | null = TIME.exec(text);
  if (!found) return undefined;
  const [all, count = "", unit, plusOne, twoBack, oneBack] = found;
  if (unit === undefined) return twoBack ? 2 : oneBack ? 1 : all === "last week" ? 7 : 0;
  const days = unit === "week" ? 7 : unit === "fortnight" ? 14 : 1;
  return (
    (Number(count) || Math.max(1, COUNTS.indexOf(count.toLowerCase()))) * days + (plusOne ? 1 : 0)
  );
}

/** A fact, with the words that a question about it might share. */
export type GuessedFact = Fact & { readonly text: string };

/** Whether `value` lies nearer to a word for her than to one for him. */
function isHers(text: string, value: string): boolean {
  const place = text.indexOf(value);
  const pronouns = [...text.matchAll(/\b(?:(she|hers?)|he|him|his)\b/gi)];
  const breaks = (from: number, to: number): number =>
    text.slice(Math.min(from, to), Math.max(from, to)).split(/[.,;] | while | and | but /).length;
  return (
    best(pronouns, ({ index }) => -Math.abs(index - place) - 100 * breaks(index, place))?.[1] !==
    undefined
  );
}

function* recordsOf({ pairs }: Session, isName: (word: string) => boolean): Generator<GuessedFact> {
  for (const { prompt: text, timestamp } of pairs) {
    const person = text.split(/\W+/).find(isName) ?? ME;
    const value = CODE.exec(text)?.[0] ?? wanted(text, text.match(EMAIL) ?? []);
    const act = CODE.test(text) ? "mine" : "addresses";
    if (value)
      yield {
        matter: act === "mine" ? value : act,
        act,
        person,
        value,
        day: dayOf(timestamp),
        text,
      };
  }
}

/** Reads a haystack whose templates are unknown, by its repetitions and by cues that other packs taught. */
export function guessFacts(
  sessions: readonly Session[],
  isWoman: ReadonlyMap<string, boolean>,
  fits: Classifier,
): GuessedFact[] {
  const isName = (word: string): boolean => isWoman.has(word);
  const turns = findTurns(sessions, isWoman);
  const found = findValues(turns, isName);
  const isForBoth = ({ pair: { prompt } }: Turn): boolean =>
    /\b(?:she|hers?)\b/i.test(prompt) && /\b(?:he|him|his)\b/i.test(prompt);
  const attributes = new Set<unknown>(
    turns.filter(isForBoth).map((turn) => found.get(turn)?.matter),
  );
  // Every turn of a template has the same act, so all of them vote.
  const actOf = (turn: Turn, acts: readonly string[]): string => {
    const text = turn.template
      .slice(0, 3)
      .map(({ pair }) => pair.prompt)
      .join(" ");
    const commonest = Math.max(
      ...turns.filter((each) => each.title === turn.title).map(({ template }) => template.length),
    );
    return (
      best(
        acts,
        (act) => fits(act, text) * (act === acts[0] ? 1 + turn.template.length / commonest : 1),
      ) ?? ""
    );
  };

  function* factsOf(turn: Turn, next?: Turn): Generator<GuessedFact> {
    const { prompt, response, timestamp } = turn.pair;
    const { values = [], matter } = found.get(turn) ?? {};
    if (!/\b(?:s?he|hers?|him|his)\b/i.test(prompt)) return;
    const person = /\b(?:she|her)\b/i.test(prompt) ? turn.she : turn.he;
    const text = `${turn.title} ${prompt} ${response}`;
    const fact = { matter, person, day: dayOf(timestamp), text, value: values[0] ?? "" };
    const amount = /\$([\d,]*\d)/.exec(prompt)?.[1];
    const source = prompt.split(/\W+/).find(isName);
    const ago = daysAgo(prompt);
    const offered = values.filter((value) => response.includes(value));

    if (amount) {
      yield {
        ...fact,
        matter: turn.title,
        act: actOf(turn, ["paid", "refunded", "unpaid"]),
        value: amount.replace(",", ""),
      };
    } else if (isForBoth(turn)) {
      const hers = values.find((value) => isHers(prompt, value)) ?? fact.value;
      yield { ...fact, act: "both", person: turn.she, value: hers };
      yield {
        ...fact,
        act: "both",
        person: turn.he,
        value: values.find((value) => value !== hers) ?? "",
      };
    } else if (source) {
      const theirs = turns.filter(
        (each) =>
          each.title === turn.title && isForBoth(each) && [each.she, each.he].includes(source),
      );
      const like = best(
        theirs,
        (each) =>
          each.pair.prompt.split(" ").filter((word) => word.length > 3 && prompt.includes(word))
            .length,
      );
      yield { ...fact, matter: like && found.get(like)?.matter, act: "same", value: source };
    } else if (offered.length > 1) {
      const took = (next?.pair.prompt ?? "").split(/\W+/).filter((word) => word.length > 3);
      const halves = response.split(offered[1] ?? "");
      const place = best(
        [0, 1],
        (half) =>
          took.filter((word) => halves[half]?.includes(word)).length +
          fits(half ? "tookSecond" : "tookFirst", took.join(" ")) / 100,
      );
      yield { ...fact, act: "took", value: offered[place ?? 0] ?? "" };
    } else if (attributes.has(matter)) {
      yield {
        ...fact,
        act: values.length > 1 ? "changed" : "untrue",
        value: wanted(prompt, values) ?? "",
      };
    } else if (
      ago !== undefined &&
      new Set(turn.template.map(({ pair }) => daysAgo(pair.prompt))).size >=
        Math.min(2, turn.template.length)
    ) {
      yield { ...fact, matter: turn.template, act: "event", day: fact.day - ago };
    } else {
      yield {
        ...fact,
        act: values.length > 0 ? actOf(turn, ["gained", "lost", "missed"]) : "role",
      };
    }
  }
  return [
    ...turns.flatMap((turn, place) => [...factsOf(turn, turns[place + 1])]),
    ...sessions.flatMap((session) => [...recordsOf(session, isName)]),
  ];
}
