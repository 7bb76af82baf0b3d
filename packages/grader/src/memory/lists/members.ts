import type { AnswerItem } from "@tallyproof/core";
import type { Passage } from "../../text/passage.js";
import { type Range, tokenAt } from "../../text/token.js";
import type { Attempt } from "../attempt.js";
import { invalidKey, locateItem } from "../evidence.js";
import { kindNamed } from "../pipeline.js";

/** One item of a key, and the places where a text gives it. */
export interface Member {
  readonly item: AnswerItem;
  readonly ranges: readonly Range[];
}

/** Items of these kinds are looked for, since a list may hold several amounts or dates. */
const FOUND_BY_VALUE = ["value", "activity", "number", "money", "duration", "date"];

/** Any other kind grades the whole text, and the item stands where its verdict points. */
function gradedRanges(attempt: Attempt, passage: Passage, item: AnswerItem, kind: string): Range[] {
  const key = { kind, expected: item.value, accept: item.accept };
  const { score, span } = kindNamed(kind, attempt.rules.kinds).grade({
    ...attempt,
    key,
    fields: [passage],
  });
  if (score < 1) return [];
  const first = Math.max(
    0,
    passage.tokens.findIndex(({ end }) => end > (span?.start ?? 0)),
  );
  const last = passage.tokens.findLastIndex(({ start }) => start < (span?.end ?? 0));
  return [{ first, last: Math.max(first, last) }];
}

/** For each token, the length of the longest mention that it is in. */
function longestMentions(passage: Passage, members: readonly Member[]): Uint32Array {
  const lengths = new Uint32Array(passage.tokens.length);
  for (const { first, last } of members.flatMap(({ ranges }) => ranges)) {
    for (let at = first; at <= last; at++) lengths[at] = Math.max(lengths[at] ?? 0, last - first);
  }
  return lengths;
}

/** Where the text gives each item. With `anyTime`, "at first" and "used to" give it too. */
export function membersOf(attempt: Attempt, passage: Passage, anyTime: boolean): Member[] {
  const { key } = attempt;
  if (!key.items?.length) throw invalidKey(key, "has no items. List them under `items`");
  const named = key.items.map((item) => {
    const { kind = "value" } = item;
    const isFound = FOUND_BY_VALUE.includes(kind);
    return {
      item,
      ranges: isFound ? locateItem(passage, item) : gradedRanges(attempt, passage, item, kind),
    };
  });
  const longest = longestMentions(passage, named);
  const isGiven = (range: Range): boolean => {
    // "Tea" is not given by the "green tea" that another item accounts for.
    if ((longest[range.first] ?? 0) > range.last - range.first) return false;
    const stance = passage.stanceOf(range);
    if (stance !== "hedged") return stance === "asserted" || (anyTime && stance === "superseded");
    // In a list, a slash parts the members.
    return [range.first, range.last + 1].some((at) =>
      tokenAt(passage.tokens, at).gap.includes("/"),
    );
  };
  return named.map(({ item, ranges }) => ({ item, ranges: ranges.filter(isGiven) }));
}
