import { type Dataset, mean, sum } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";
import type { WordingPack } from "@tallyproof/dataset-generator";
import { literalText, textsOf } from "@tallyproof/dataset-generator/internal";
import { textOf } from "./keys.js";

const PHRASE_WORDS = 4;
/** A word in more than this share of the pairs tells nothing. */
const COMMON = 0.05;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? [];

function phrasesOf({ people, format, name, ...worded }: WordingPack): Set<string> {
  const phrases = textsOf(worded).flatMap((text) => {
    const words = wordsOf(literalText(text));
    return words
      .slice(PHRASE_WORDS - 1)
      .map((_, start) => words.slice(start, start + PHRASE_WORDS).join(" "));
  });
  return new Set(phrases);
}

function valuesOf({ subjects }: WordingPack): Set<string> {
  const matters = subjects.flatMap(({ attributes, collection, advice }) => [
    ...attributes,
    collection,
    advice,
  ]);
  return new Set(matters.flatMap(({ values }) => values.map((value) => value.toLowerCase())));
}

/** The shares of a pack's four-word phrases, and of its values, that an earlier pack has too. */
export function overlapOf(
  pack: WordingPack,
  earlier: WordingPack,
): { phrases: number; values: number } {
  const shared = (of: (pack: WordingPack) => Set<string>): number => {
    const theirs = of(earlier);
    return mean([...of(pack)].map((each) => Number(theirs.has(each))));
  };
  return { phrases: shared(phrasesOf), values: shared(valuesOf) };
}

/** How far matching words gets: the share of a question's telling words that its evidence has, and
 * how often the session that shares the most is part of the evidence. */
export function wordMatching(
  dataset: Dataset,
  { people }: WordingPack,
): { sharedWords: number; foundByWords: number } {
  const pairs = dataset.haystack.flatMap((batch) => batch.pairs);
  const holders = groupBy(
    pairs.flatMap((pair) => [...new Set(wordsOf(textOf(pair)))].map((word) => ({ word, pair }))),
    ({ word }) => word,
  );
  const names = new Set(textsOf(people).map((name) => name.toLowerCase()));
  const results = dataset.memoryCases
    .filter(({ evidence }) => pairs.some(({ id }) => evidence.includes(id)))
    .map(({ question, evidence }) => {
      const telling = [...new Set(wordsOf(question))]
        .map((word) => ({ word, uses: holders.get(word) ?? [] }))
        .filter(({ uses }) => uses.length < COMMON * pairs.length);
      const shared = telling
        .filter(({ word }) => !names.has(word))
        .map(({ uses }) => Number(uses.some(({ pair }) => evidence.includes(pair.id))));
      const hits = telling.flatMap(({ word, uses }) =>
        uses.map(({ pair }) => ({ word, pair, weight: 1 / uses.length })),
      );
      const [top] = [...groupBy(hits, ({ pair }) => pair.sessionId)]
        .map(([id, own]) => ({
          id,
          score: sum([...groupBy(own, ({ word }) => word).values()].map(([hit]) => hit.weight)),
        }))
        .sort((a, b) => b.score - a.score);
      const found = pairs.some(
        ({ id, sessionId }) => sessionId === top?.id && evidence.includes(id),
      );
      return { shared: shared.length > 0 ? mean(shared) : 0, found: Number(found) };
    });
  return {
    sharedWords: mean(results.map(({ shared }) => shared)),
    foundByWords: mean(results.map(({ found }) => found)),
  };
}
