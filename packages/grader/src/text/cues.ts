import { lookUp } from "./lexicon.js";
import { Pause, type Range, type Token, tokenAt } from "./token.js";

/** A word or phrase of a {@link CueTable}, where a text uses it. */
export interface Cue<Meaning> extends Range {
  readonly meaning: Meaning;
}

/** Words and phrases that signal something, indexed by their first word. */
export interface CueTable<Meaning> {
  readonly by: "word" | "stem";
  readonly phrases: ReadonlyMap<string, readonly { meaning: Meaning; rest: readonly string[] }[]>;
}

/**
 * Builds a table from lists of phrases with commas between them. `_` stands for any one word. By
 * `stem`, a phrase matches in every inflection.
 */
export function cueTable<Meaning extends string>(
  by: "word" | "stem",
  lists: Readonly<Record<Meaning, string>>,
): CueTable<Meaning> {
  const phrases = new Map<string, { meaning: Meaning; rest: readonly string[] }[]>();
  for (const [meaning, list] of Object.entries(lists) as [Meaning, string][]) {
    for (const phrase of list.split(",")) {
      const words = phrase.trim().split(/\s+/);
      const [head = "", ...rest] = words.map((word) => lookUp(word)[by]);
      phrases.set(head, [...(phrases.get(head) ?? []), { meaning, rest }]);
    }
  }
  for (const entries of phrases.values()) entries.sort((a, b) => b.rest.length - a.rest.length);
  return { by, phrases };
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
