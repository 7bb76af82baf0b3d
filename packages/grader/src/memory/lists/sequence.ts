import { daysFromDate } from "@tallyproof/core/internal";
import { type Cue, type CueTable, cueTable } from "../../text/cues.js";
import type { Figure } from "../../text/figures.js";
import type { Passage } from "../../text/passage.js";
import { clauseOf } from "../../text/reach.js";
import { Pause, type Range, type Token, tokenAt, wordBefore } from "../../text/token.js";
import { looksLikeYear } from "../figures/suitability.js";

/** An item of an ordered list, by its index in the key, where a text gives it. */
export interface Placed extends Range {
  readonly item: number;
}

export const ORDER_CUES: CueTable<string> = /* @__PURE__ */ cueTable("order", "word", {
  /** Between two items, the one that follows in the text came first. */
  back: `after, following, followed, preceded by, before that, before then, before which,
    before this, prior to that, earlier, previously, later than, more recent than, since,
    newer than, more recently than, succeeded, replaced, once you had`,
  /** Opening a sentence, the item after it came later: "Before B there was A". */
  ahead: "before, prior to, ahead of",
  first: `first, earliest, oldest, started with, began with, started as, began as, started out,
    started off, started in, began in, initially, originally, to begin with, 1st`,
  second: "second, secondly, in between, in the middle",
  third: "third, thirdly",
  last: `last, lastly, finally, latest, most recent, most recently, newest, now, currently,
    ended with, ending with, ended up, eventually, final`,
  reversed: `newest first, latest first, most recent first, newest to oldest, latest to earliest,
    most recent to, last to first, reverse, backwards, backward`,
  none: `followed by, after that, after which, after this, following that, earlier than,
    oldest first, earliest first, first to last, oldest to newest, earliest to latest,
    earliest to most recent, oldest to most recent, last year, last month, last week, last spring,
    last summer, last autumn, last winter, succeeded by, replaced by`,
});

type OrderCue = Cue<string>;

const PLACES: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ["first", 0],
  ["second", 1],
  ["third", 2],
  ["last", Infinity],
]);

/** Whether a cue closes its clause right after an item: "and Latin before that". */
function trails({ parsed }: Passage, cue: OrderCue, item: Placed): boolean {
  const clause = clauseOf(parsed, item.last);
  const isBefore = /^(?:before|prior)$/.test(tokenAt(parsed.tokens, cue.first).word);
  return cue.meaning === "back" && isBefore && cue.first > item.last && cue.last === clause.last;
}

function byOrderWords(
  passage: Passage,
  placed: readonly Placed[],
  cues: readonly OrderCue[],
): Placed[] {
  const { tokens } = passage;
  const order: Placed[] = [];
  let previous: Placed | undefined;
  let previousComesLater = false;
  for (const item of placed) {
    const lead = cues.filter(({ first }) => first < item.first && first > (previous?.last ?? -1));
    const cue = lead.findLast(({ meaning }) => meaning === "back" || meaning === "ahead");
    const isTrailed = cues.some((each) => trails(passage, each, item));
    const opens =
      cue && (previous === undefined || tokenAt(tokens, cue.first).pause >= Pause.semicolon);
    const isPreposition =
      cue !== undefined && /^(?:after|following|since|once)$/.test(tokenAt(tokens, cue.first).word);
    const cameFrom =
      item.first - (previous?.last ?? 0) === 2 && wordBefore(tokens, item.first) === "from";
    const goesBack =
      previousComesLater ||
      isTrailed ||
      cameFrom ||
      (cue?.meaning === "back" && !(opens && isPreposition));
    order.splice(previous && goesBack ? order.indexOf(previous) : order.length, 0, item);
    previousComesLater = cue?.meaning === "ahead" && opens === true;
    previous = item;
  }
  return order;
}

/** Moves each item that is called first, second or last to that place. */
function withPlaces(
  passage: Passage,
  order: readonly Placed[],
  cues: readonly OrderCue[],
): Placed[] {
  const { tokens } = passage;
  const pinned = new Map<Placed, number>();
  for (const cue of cues) {
    const place = PLACES.get(cue.meaning);
    if (place === undefined) continue;
    const { clause } = tokenAt(tokens, cue.first);
    const distance = (item: Placed): number => Math.abs(item.first - cue.first);
    const inClause = (wanted: number): Placed | undefined =>
      order
        .filter((item) => tokenAt(tokens, item.first).clause === wanted)
        .sort((a, b) => distance(a) - distance(b))[0];
    const neighbour = tokenAt(tokens, cue.first).gap.includes("(") ? clause - 1 : clause + 1;
    const isLabel = neighbour < clause || tokenAt(tokens, cue.last + 1).pause <= Pause.dash;
    const item = inClause(clause) ?? (isLabel ? inClause(neighbour) : undefined);
    if (item && !pinned.has(item)) pinned.set(item, place);
  }
  const result = order.filter((item) => !pinned.has(item));
  const ascending = [...pinned].sort(([, a], [, b]) => (a === b ? 0 : a - b));
  for (const [item, place] of ascending) result.splice(Math.min(place, result.length), 0, item);
  return result;
}

function dayOf(figure: Figure): number | undefined {
  if (figure.type === "date" && figure.year !== undefined) {
    return daysFromDate({ year: figure.year, month: figure.month, day: figure.day ?? 1 });
  }
  const isYear = figure.type === "number" && looksLikeYear(figure);
  return isYear ? daysFromDate({ year: figure.value, month: 1, day: 1 }) : undefined;
}

/** The order of the dates, if the text gives each item a date of its own. */
function byDates(passage: Passage, placed: readonly Placed[]): Placed[] | undefined {
  const days = passage.figures.flatMap((figure) => dayOf(figure) ?? []);
  if (days.length !== placed.length || new Set(days).size !== days.length) return undefined;
  const dated = placed.map((item, index) => ({ item, day: days[index] ?? 0 }));
  return dated.sort((a, b) => a.day - b.day).map(({ item }) => item);
}

/** Whether the question wants the latest thing first. */
function asksLatestFirst({ asked }: Passage): boolean {
  return asked.cues(ORDER_CUES).some(({ meaning }) => meaning === "reversed");
}

/** Whether a text that names one of two items calls it the later one. */
export function callsItLater(passage: Passage): boolean {
  const later = /^(?:later|last|second|after|recent|recently|latest|newer)$/;
  const isOrderWord = ({ word }: Token): boolean => word === "first" || later.test(word);
  const said = passage.tokens.find(isOrderWord) ?? passage.question.tokens.find(isOrderWord);
  return said !== undefined && said.word !== "first";
}

/** The order that a text claims for items, which are given in the order that it names them. */
export function claimedOrder(passage: Passage, placed: readonly Placed[]): number[] {
  const cues = passage.cues(ORDER_CUES).filter(({ first }) => passage.scopeAt(first) !== "aside");
  const inTime =
    byDates(passage, placed) ?? withPlaces(passage, byOrderWords(passage, placed, cues), cues);
  const order = inTime.map(({ item }) => item);
  const isAsWritten = inTime.every((item, index) => item === placed[index]);
  const saysReversed = cues.some(({ meaning }) => meaning === "reversed");
  // The key is in the order that was asked for, and order words speak of time.
  const flips = asksLatestFirst(passage) ? !isAsWritten : saysReversed && isAsWritten;
  return flips ? order.reverse() : order;
}
