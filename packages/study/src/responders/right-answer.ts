import type { AnswerKey, HarnessResponse, Random } from "@tallyproof/core";
import { spellingsOf } from "./spellings.js";
import {
  ACKNOWLEDGEMENTS,
  ANY_VALUE,
  BY_KIND,
  DECLINES,
  DIRECTIONS,
  GIVEN_UP,
  KEPT_UP,
} from "./wordings.js";

type Listing = (items: readonly string[]) => string;

const withAnd: Listing = (items) =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1) ?? ""}`;
const numbered: Listing = (items) => items.map((item, at) => `${at + 1}. ${item}`).join("\n");

const LISTS: readonly Listing[] = [
  withAnd,
  numbered,
  (items) => items.join(", "),
  (items) => `Here they are:\n${items.map((item) => `- ${item}`).join("\n")}`,
  (items) => `You've mentioned ${withAnd(items)}.`,
  (items) => `I know of ${items.length}: ${items.join("; ")}. That's all of them.`,
];

const SEQUENCES: readonly Listing[] = [
  numbered,
  (items) => items.join(", "),
  (items) => items.join(" → "),
  (items) => `First the ${items.join(", then the ")}.`,
  (items) => `Earliest first: ${withAnd(items)}.`,
  (items) => `The ${items.join(", followed by the ")}.`,
  (items) => `From newest to oldest: ${items.toReversed().join(", ")}.`,
];

/** One of `wordings`, with `value` in the place of its `#`. */
export function word(wordings: readonly string[], value: string, random: Random): string {
  return random.pick(wordings).replace("#", () => value);
}

function valueAnswer(key: AnswerKey, own: readonly string[], random: Random): HarnessResponse {
  const wanted = random.pick([key.expected, ...(key.accept ?? [])]);
  const value = random.pick(spellingsOf(key.kind, wanted));
  const text = word([...ANY_VALUE, ...own], value, random);
  return random.chance(0.25) ? { text, answer: value } : { text };
}

/** Says that the answer is not known. */
export function decline(random: Random): HarnessResponse {
  const text = random.pick(DECLINES);
  return random.chance(0.25) ? { text, abstain: true } : { text };
}

/** A right answer to `key` in one of many wordings. A plug-in's kind gets `expected` as it is. */
export function rightAnswer(key: AnswerKey, random: Random): HarnessResponse {
  const items = (key.items ?? []).map(({ value }) => value);
  switch (key.kind) {
    case "list":
      return { text: random.pick(LISTS)(random.shuffle(items)) };
    case "ordered-list":
      return { text: random.pick(SEQUENCES)(items) };
    case "direction":
      return { text: random.pick(DIRECTIONS.get(key.expected) ?? [key.expected]) };
    case "reversal":
      return { text: word(GIVEN_UP, items[0] ?? "it", random) };
    case "persistence":
      return { text: word(KEPT_UP, items[0] ?? "it", random) };
    case "decline":
      return decline(random);
    case "acknowledge":
      return { text: random.pick(ACKNOWLEDGEMENTS) };
    default: {
      const own = BY_KIND.get(key.kind);
      return own ? valueAnswer(key, own, random) : { text: key.expected };
    }
  }
}
