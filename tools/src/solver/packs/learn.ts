import { sum } from "@tallyproof/core";
import { groupBy } from "@tallyproof/core/internal";

/** Lower-case words cut to five letters, which is stemming enough. */
export function stems(text: string): string[] {
  return (text.toLowerCase().match(/[a-z]+/g) ?? []).map((word) =>
    word.replace(/s$/, "").slice(0, 5),
  );
}

/** A template's own words. */
export const literal = (source: string): string => source.replace(/<[^<>]*>/g, " ");

export function best<Item>(
  items: readonly Item[],
  scoreOf: (item: Item) => number,
): Item | undefined {
  const scores = items.map(scoreOf);
  return items[scores.indexOf(Math.max(...scores))];
}

/** How well a text fits a label. */
export type Classifier = (label: string, text: string) => number;

/** Sums the weight of the words that a text shares with a label's examples. Rare ones weigh most. */
export function train(examples: readonly (readonly [label: string, text: string])[]): Classifier {
  const bags = new Map(
    [...groupBy(examples, ([label]) => label)].map(([label, own]) => [
      label,
      groupBy(
        own.flatMap(([, text]) => stems(text)),
        String,
      ),
    ]),
  );
  const holders = groupBy(
    [...bags.values()].flatMap((bag) => [...bag.keys()]),
    String,
  );
  return (label, text) => {
    const bag = bags.get(label);
    if (!bag) return 0;
    const weights = [...new Set(stems(text))].map((stem) => {
      const rarity = Math.log((bags.size + 1) / (holders.get(stem)?.length ?? 1));
      return Math.log(1 + (bag.get(stem)?.length ?? 0)) * rarity * rarity;
    });
    return sum(weights) / Math.sqrt(Math.sqrt(bag.size));
  };
}

const REJECTING =
  /\b(?:not|never|no|nor|instead|than|over|old|previous\w*|skip\w*|forg\w+|ignor\w+|drop\w*|ditch\w*|leav\w+|left|without|from|said|told|mistak\w+|wrong\w*|nearly|almost|consider\w*|tempt\w*|already|enough|wait|tired|sick|fine|keep|stays?|declin\w+|reject\w*|refus\w+|turned)\b|n't/gi;

/** The one of `candidates` whose clause sounds least as if it were turned down. */
export function wanted(text: string, candidates: readonly string[]): string | undefined {
  const clauses = text.split(/[.,;:!?] | but | and | so /);
  return best(candidates, (candidate) => {
    const clause = clauses.find((each) => each.includes(candidate)) ?? "";
    const before = clause.slice(0, clause.indexOf(candidate)).split(" ").slice(-4).join(" ");
    return -(clause.match(REJECTING)?.length ?? 0) - 2 * (before.match(REJECTING)?.length ?? 0);
  });
}
