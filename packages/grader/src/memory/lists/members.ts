import type { AnswerItem, AnswerKey } from "@tallyproof/core";
import type { Passage } from "../../text/passage.js";
import { type Range, tokenAt } from "../../text/token.js";
import { invalidKey, locateItem } from "../evidence.js";

/** One item of a key, and the places where a text gives it. */
export interface Member {
  readonly item: AnswerItem;
  readonly ranges: readonly Range[];
}

/** Where the text gives each item. With `anyTime`, "at first" and "used to" give it too. */
export function membersOf(passage: Passage, key: AnswerKey, anyTime: boolean): Member[] {
  if (!key.items?.length) throw invalidKey(key, "has no items. List them under `items`");
  const named = key.items.map((item) => ({ item, ranges: locateItem(passage, item) }));
  // "Tea" is not given by the "green tea" that another item accounts for.
  const longer = named.flatMap(({ ranges }) => ranges.filter(({ first, last }) => last > first));
  const lengthAt = new Map<number, number>();
  for (const { first, last } of longer) {
    for (let at = first; at <= last; at++)
      lengthAt.set(at, Math.max(lengthAt.get(at) ?? 0, last - first));
  }
  const isGiven = (range: Range): boolean => {
    if ((lengthAt.get(range.first) ?? 0) > range.last - range.first) return false;
    const stance = passage.stanceOf(range);
    if (stance !== "hedged") return stance === "asserted" || (anyTime && stance === "superseded");
    // In a list, a slash parts the members.
    return [range.first, range.last + 1].some((at) =>
      tokenAt(passage.tokens, at).gap.includes("/"),
    );
  };
  return named.map(({ item, ranges }) => ({ item, ranges: ranges.filter(isGiven) }));
}
