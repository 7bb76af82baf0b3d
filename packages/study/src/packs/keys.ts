import { type ConversationPair, type Dataset, type MemoryCase, parseTime } from "@tallyproof/core";
import { DAY } from "@tallyproof/core/internal";
import type { WordingPack } from "@tallyproof/dataset-generator";

export const textOf = ({ prompt, response }: ConversationPair): string => `${prompt} ${response}`;

const holds = (text: string, value: string): boolean =>
  text.toLowerCase().includes(value.toLowerCase());
const amountsIn = (text: string): number[] =>
  (text.match(/\$\d[\d,]*/g) ?? []).map((amount) => Number(amount.replace(/\D/g, "")));

/** The day that each pair's words of time point to. The longest phrase wins: one may hold another. */
function daysIn(pairs: readonly ConversationPair[], { time }: WordingPack): number[] {
  const phrases = time.phrases.toSorted((a, b) => b.text.length - a.text.length);
  // A session is an opener and then the event.
  return pairs.flatMap(({ prompt, timestamp }, place) => {
    const phrase = place % 2 === 1 && phrases.find(({ text }) => holds(prompt, text));
    return phrase ? Math.floor(parseTime(timestamp) / DAY) - phrase.daysAgo : [];
  });
}

/** Whether a key can be worked out again from the words and times of its evidence. */
function follows(
  { key }: MemoryCase,
  pairs: readonly ConversationPair[],
  text: string,
  pack: WordingPack,
): boolean {
  switch (key.kind) {
    case "value":
      return holds(text, key.expected);
    case "list":
    case "ordered-list":
      return (key.items ?? []).every(({ value }) => holds(text, value));
    case "money": {
      const totals = amountsIn(text).reduce(
        (sums, amount) => sums.flatMap((sum) => [sum + amount, sum - amount]),
        [0],
      );
      return totals.includes(amountsIn(key.expected)[0] ?? NaN);
    }
    case "date":
      return daysIn(pairs, pack)[0] === parseTime(`${key.expected}T00:00:00Z`) / DAY;
    case "duration": {
      const [first = NaN, second = NaN] = daysIn(pairs, pack);
      return key.expected === `${second - first} days`;
    }
    default:
      return true;
  }
}

/** Memory cases whose key does not follow from the text, or stands in the question. */
export function* keyProblems(dataset: Dataset, pack: WordingPack): Generator<string> {
  const pairs = new Map(
    dataset.haystack.flatMap((batch) => batch.pairs.map((pair) => [pair.id, pair])),
  );
  const orders = new Map(dataset.memoryCases.map(({ id, question }) => [id, question]));
  for (const asked of dataset.memoryCases) {
    const { family, question, key, evidence } = asked;
    const own = evidence.flatMap((id) => pairs.get(id) ?? []);
    const text = [...own.map(textOf), ...evidence.flatMap((id) => orders.get(id) ?? [])].join("\n");
    if (!follows(asked, own, text, pack)) {
      yield `${family}: "${key.expected}" does not follow from the evidence for "${question}"`;
    }
  }
}
