import { lookUp } from "./lexicon.js";
import { Pause, type Range, type Token, tokenAt } from "./token.js";

/** A word or phrase of a {@link CueTable}, where a text uses it. */
export interface Cue<Meaning> extends Range {
  readonly meaning: Meaning;
}

/** Words and phrases that signal something, indexed by their first word. */
export interface CueTable<Meaning> {
  /** What a fork calls it. */
  readonly name: string;
  readonly by: "word" | "stem";
  readonly meanings: readonly Meaning[];
  readonly phrases: ReadonlyMap<string, readonly { meaning: Meaning; rest: readonly string[] }[]>;
}

/** A cue's words, in the form that its table compares. */
interface Phrasing<Meaning> {
  readonly meaning: Meaning;
  readonly words: readonly string[];
}

function phrasingsOf<Meaning extends string>(
  by: "word" | "stem",
  lists: Readonly<Partial<Record<Meaning, string>>>,
): Phrasing<Meaning>[] {
  return (Object.entries(lists) as [Meaning, string][]).flatMap(([meaning, list]) =>
    list.split(",").map((phrase) => {
      const words = phrase.trim().split(/\s+/);
      return { meaning, words: words.map((word) => lookUp(word)[by]) };
    }),
  );
}

/** A table with more phrases. Of two that fit equally well, an added one beats the table's own. */
export function withCues<Meaning>(
  table: CueTable<Meaning>,
  added: readonly Phrasing<Meaning>[],
): CueTable<Meaning> {
  const phrases = new Map(table.phrases);
  for (const { meaning, words } of added.toReversed()) {
    const [head = "", ...rest] = words;
    const entries = [{ meaning, rest }, ...(phrases.get(head) ?? [])];
    phrases.set(
      head,
      entries.sort((a, b) => b.rest.length - a.rest.length),
    );
  }
  return { ...table, phrases };
}

/** As {@link withCues}, from lists like those of {@link cueTable}. */
export function withLists<Meaning extends string>(
  table: CueTable<Meaning>,
  lists: Readonly<Partial<Record<NoInfer<Meaning>, string>>>,
): CueTable<Meaning> {
  return withCues(table, phrasingsOf(table.by, lists));
}

/**
 * Builds a table from lists of phrases with commas between them. `_` stands for any one word. By
 * `stem`, a phrase matches in every inflection.
 */
export function cueTable<Meaning extends string>(
  name: string,
  by: "word" | "stem",
  lists: Readonly<Record<Meaning, string>>,
): CueTable<Meaning> {
  const meanings = Object.keys(lists) as Meaning[];
  return withLists({ name, by, meanings, phrases: new Map() }, lists);
}

function continuesWith(
  tokens: readonly Token[],
  first: number,
  rest: readonly string[],
  by: "word" | "stem",
): boolean {
  for (let offset = 0; offset < rest.length; offset++) {
    const { pause, word, stem } = tokenAt(tokens, first + 1 + offset);
    if (pause > Pause.space) return false;
    const wanted = rest[offset] ?? "_";
    const given = by === "word" ? word : stem;
    // Most differ in their first letter, and comparing that is the quickest.
    const isSame = wanted.charCodeAt(0) === given.charCodeAt(0) && wanted === given;
    if (!isSame && wanted !== "_") return false;
  }
  return true;
}

/** Every use of the table's phrases, in order. The longest wins, and none overlap. */
export function cuesIn<Meaning>(
  tokens: readonly Token[],
  { by, phrases }: CueTable<Meaning>,
): Cue<Meaning>[] {
  const cues: Cue<Meaning>[] = [];
  for (let first = 0; first < tokens.length; first++) {
    const token = tokenAt(tokens, first);
    const candidates = phrases.get(by === "word" ? token.word : token.stem);
    if (candidates === undefined) continue;
    for (const { meaning, rest } of candidates) {
      if (!continuesWith(tokens, first, rest, by)) continue;
      cues.push({ meaning, first, last: first + rest.length });
      first += rest.length;
      break;
    }
  }
  return cues;
}
