// Recovers a pack's structure from one haystack: its people, its templates and their values.
import { type ConversationPair, sum } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import type { Session } from "./reader.js";

/** A turn, with all the others that one template seems to have written. */
export interface Turn {
  readonly pair: ConversationPair;
  readonly title: string;
  readonly she: string;
  readonly he: string;
  readonly template: Turn[];
}

const PRONOUNS = /^(?:he|she|him|her|his|hers|a|an)$/;
const wordsOf = (text: string): string[] => text.match(/[A-Za-z][a-z]+/g) ?? [];
const capitalised = (text: string): string[] => text.match(/(?<=[a-z,] )[A-Z][a-z]+/g) ?? [];

/** Openers pair a woman with a man, so the names fall in two camps. Known names say which is which. */
export function findPeople(
  sessions: readonly Session[],
  isKnownWoman: (name: string) => boolean,
): Map<string, boolean> {
  const openers = sessions
    .filter(({ pairs }) => pairs.length > 1)
    .map(({ pairs }) => pairs[0]?.prompt ?? "");
  const candidates = new Set(openers.flatMap(capitalised));
  const couples = openers
    .map((text) => [...new Set(wordsOf(text))].filter((word) => candidates.has(word)))
    .filter(({ length }) => length === 2);
  const isWoman = new Map(
    couples.flat().map((name) => [name, isKnownWoman(name) || /(?:a|e|y|ine|th)$/.test(name)]),
  );
  for (let round = 0; round < 5; round++) {
    for (const [name, was] of isWoman) {
      const partners = couples.filter((couple) => couple.includes(name)).flat();
      const votes = sum(
        partners.map((other) => (other === name ? 0 : isWoman.get(other) ? -1 : 1)),
      );
      isWoman.set(name, votes === 0 ? was : votes > 0);
    }
  }
  return isWoman;
}

/** Groups the turns that follow an opener by the words that they share. */
export function findTurns(
  sessions: readonly Session[],
  isWoman: ReadonlyMap<string, boolean>,
): Turn[] {
  const templates: { title: string; words: Set<string>; turns: Turn[] }[] = [];
  return sessions.flatMap(({ title, pairs: [opener, ...pairs] }) => {
    const names = wordsOf(opener?.prompt ?? "").filter((word) => isWoman.has(word));
    const [she = "", he = ""] = [true, false].map((is) =>
      names.find((name) => isWoman.get(name) === is),
    );
    return (names.length < 2 ? [] : pairs).map((pair) => {
      const words = new Set(
        wordsOf(`${pair.prompt} ${pair.response}`.toLowerCase()).filter(
          (word) => !PRONOUNS.test(word),
        ),
      );
      const isLike = (other: Set<string>): boolean =>
        [...words].filter((word) => other.has(word)).length >
        0.55 * Math.max(words.size, other.size);
      const template = templates.find((each) => each.title === title && isLike(each.words)) ?? {
        title,
        words,
        turns: [],
      };
      if (template.turns.length === 0) templates.push(template);
      const turn = { pair, title, she, he, template: template.turns };
      template.turns.push(turn);
      return turn;
    });
  });
}

/** Each turn's values, and what it is about: templates that share values are about one thing. */
export function findValues(
  turns: readonly Turn[],
  isName: (word: string) => boolean,
): Map<Turn, { values: string[]; matter: Turn[] }> {
  const textOf = ({ pair }: Turn): string => `${pair.prompt} ${pair.response}`;
  const keyOf = (turn: Turn, word: string): string => `${turn.title} ${word.toLowerCase()}`;
  const uses = groupBy(
    turns.flatMap((turn) => wordsOf(textOf(turn)).map((word) => ({ turn, word }))),
    ({ turn, word }) => keyOf(turn, word),
  );
  const proper = new Set(
    turns.flatMap((turn) => capitalised(textOf(turn)).map((word) => keyOf(turn, word))),
  );
  const valueKeys = new Set(
    [...uses].flatMap(([key, own]) => {
      const templates = [...groupBy(own, ({ turn }) => turn.template)];
      const fixed = templates.filter(
        ([template, here]) => template.length > 2 && here.length > 0.8 * template.length,
      );
      const isRare = own.length < 0.6 * sum(templates.map(([template]) => template.length));
      const isValue = fixed.length === 0 && (proper.has(key) || (isRare && templates.length > 1));
      return isValue && !isName(own[0].word) && !PRONOUNS.test(own[0].word.toLowerCase())
        ? key
        : [];
    }),
  );

  const parent = new Map<unknown, unknown>();
  const rootOf = (node: unknown): unknown => (parent.has(node) ? rootOf(parent.get(node)) : node);
  for (const key of valueKeys) {
    for (const { turn } of uses.get(key) ?? []) {
      const [from, to] = [rootOf(key), rootOf(turn.template)];
      if (from !== to) parent.set(from, to);
    }
  }
  return new Map(
    turns.map((turn) => {
      const marked = textOf(turn).replace(/[A-Za-z][a-z]+|\S/g, (word) =>
        valueKeys.has(keyOf(turn, word)) ? word : "|",
      );
      const values = marked
        .split("|")
        .map((value) => value.trim())
        .filter(Boolean);
      return [turn, { values, matter: rootOf(turn.template) as Turn[] }];
    }),
  );
}
