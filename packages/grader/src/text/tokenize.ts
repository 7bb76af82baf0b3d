import { fold, isCapitalAt } from "./fold.js";
import { markupAfter, pauseOf, tagAt } from "./gaps.js";
import { type Lexicon, lookUp } from "./lexicon.js";
import { Pause, type Token } from "./token.js";
import { wordMap, wordSet } from "./word-list.js";

/** Signs that are read as words. */
const SIGNS = /* @__PURE__ */ wordMap({
  $: "$",
  "€": "€",
  "£": "£",
  "¥": "¥",
  "₹": "₹",
  "¢": "¢",
  percent: "%",
  degrees: "°",
  and: "&",
  equals: "=",
  up: "↑",
  down: "↓",
});

const CLITICS = /* @__PURE__ */ wordMap({
  s: "s",
  have: "ve",
  are: "re",
  will: "ll",
  would: "d",
  am: "m",
  not: "t",
});

/** The verb in each negative contraction, as it is left when the apostrophe and "t" are gone. */
const NEGATED_VERBS = /* @__PURE__ */ wordMap({
  do: "don",
  does: "doesn",
  did: "didn",
  is: "isn ain",
  are: "aren",
  was: "wasn",
  were: "weren",
  have: "haven",
  has: "hasn",
  had: "hadn",
  can: "can canno",
  could: "couldn",
  will: "won",
  would: "wouldn",
  should: "shouldn",
});

/** After these, "'s" is a verb and not a possessive. */
const TAKES_IS = /* @__PURE__ */ wordSet("it that there here he she what who where when how");

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** Scripts without spaces count as one word a character, so that a name is found inside them. */
export function isIdeograph(code: number): boolean {
  return code >= 0x3040 && code <= 0x9fff;
}

function isLetter(code: number): boolean {
  if (code < 0x80) return code >= 0x61 && code <= 0x7a;
  if (code < 0x2000) return code >= 0xc0 && code !== 0xd7 && code !== 0xf7;
  return code >= 0xac00 && code <= 0xd7a3;
}

class Scanner {
  readonly tokens: Token[] = [];
  private readonly original: string;
  private readonly lexicon: Lexicon | undefined;
  private readonly text: string;
  private readonly origins: readonly number[] | undefined;
  /** Where the characters since the last token begin, and those of them before an HTML tag. */
  private gapStart = 0;
  private gapBeforeTag = "";
  private markup = 0;
  private lastListNumber = 0;

  constructor(original: string, lexicon: Lexicon | undefined) {
    const { text, origins } = fold(original);
    this.original = original;
    this.lexicon = lexicon;
    this.text = text;
    this.origins = origins;
  }

  scan(): void {
    const { text } = this;
    for (let at = 0; at < text.length;) {
      const code = text.charCodeAt(at);
      if (code === 0x20) at++;
      else if (isLetter(code)) at = this.scanWord(at);
      else if (isDigit(code)) at = this.scanDigits(at);
      else at = this.scanSign(at, code);
    }
  }

  private endOfLetters(start: number): number {
    let end = start;
    while (end < this.text.length && isLetter(this.text.charCodeAt(end))) end++;
    return end;
  }

  private scanWord(start: number): number {
    const { text } = this;
    let end = this.endOfLetters(start);
    let word = text.slice(start, end);
    while (end < text.length && text[end] === "'" && isLetter(text.charCodeAt(end + 1))) {
      const tailEnd = this.endOfLetters(end + 1);
      const tail = text.slice(end + 1, tailEnd);
      const clitic = CLITICS.get(tail);
      if (clitic !== undefined) {
        this.add(clitic === "not" ? (NEGATED_VERBS.get(word) ?? word) : word, start, end);
        this.add(clitic === "s" && TAKES_IS.has(word) ? "is" : clitic, end, tailEnd);
        return tailEnd;
      }
      word += tail;
      end = tailEnd;
    }
    const mayDeny = text[end - 1] === "t" && (word.endsWith("nt") || word === "cannot");
    const verb = mayDeny ? NEGATED_VERBS.get(word.slice(0, -1)) : undefined;
    if (verb !== undefined) {
      this.add(verb, start, end - 1);
      this.add("not", end - 1, end);
      return end;
    }
    // C++, C#, and the grade or blood type A+.
    while (word.length < 4 && end < text.length && (text[end] === "+" || text[end] === "#")) {
      word += text.charAt(end++);
    }
    this.add(word, start, end);
    return end;
  }

  private scanDigits(start: number): number {
    let end = start;
    while (end < this.text.length && isDigit(this.text.charCodeAt(end))) end++;
    const digits = this.text.slice(start, end);
    if (this.isListNumber(digits, start, end)) {
      this.lastListNumber = Number(digits);
      this.skip(start, end + 1, "-");
    } else {
      this.add(digits, start, end);
    }
    return end + (this.gapStart > end ? 1 : 0);
  }

  /** The "2." that numbers a line of a list says nothing. */
  private isListNumber(digits: string, start: number, end: number): boolean {
    const { text } = this;
    if (end + 2 >= text.length || text[end + 1] !== " ") return false;
    if (text[end] !== "." && text[end] !== ")") return false;
    if (digits !== "1") {
      if (this.lastListNumber === 0 || Number(digits) !== this.lastListNumber + 1) return false;
      return text[end] === ")" || /\n *$/.test(text.slice(Math.max(0, start - 8), start));
    }
    const beginsLine = start === 0 || /[\n:] *$/.test(text.slice(Math.max(0, start - 8), start));
    return beginsLine && /\s2[.)] /.test(text.slice(end, end + 300));
  }

  private scanSign(at: number, code: number): number {
    const character = this.text.charAt(at);
    const word = isIdeograph(code) ? character : SIGNS.get(character);
    if (word !== undefined) this.add(word, at, at + 1);
    const tag = character === "<" ? tagAt(this.text, at, this.markup) : undefined;
    if (tag === undefined) return at + 1;
    this.markup = tag.marks;
    const isBlock = /^<\/?(?:br|li|p|div|think)/.test(this.text.slice(at, tag.end));
    this.skip(at, tag.end, isBlock ? "\n" : "");
    return tag.end;
  }

  /** Leaves a stretch out of the gap that it stands in. */
  private skip(start: number, end: number, replacement: string): void {
    this.gapBeforeTag += this.text.slice(this.gapStart, start) + replacement;
    this.gapStart = end;
  }

  private gapUpTo(end: number): string {
    const { text, gapStart, gapBeforeTag } = this;
    const isSpace = end === gapStart + 1 && text.charCodeAt(gapStart) === 0x20;
    return isSpace && gapBeforeTag === "" ? " " : gapBeforeTag + text.slice(gapStart, end);
  }

  private add(folded: string, from: number, to: number): void {
    const { tokens, origins, original } = this;
    const gap = this.gapUpTo(from);
    const digits = isDigit(folded.charCodeAt(0));
    const previous = tokens.length > 0 ? tokens[tokens.length - 1] : undefined;
    // The "st" of "21st" is no street.
    const isSuffix = gap === "" && previous?.digits === true && folded.length === 2;
    const entry = digits || isSuffix ? undefined : lookUp(folded, this.lexicon);
    const start = origins?.[from] ?? from;
    // A sign that is read as a word, as in "R&D" or "5%", is no part of the word before it.
    const isSign = to - from === 1 && folded.length > 1 && gap === "" && folded !== "not";
    if (gap !== " ") this.markup = markupAfter(gap, this.markup);
    tokens.push({
      word: entry?.word ?? folded,
      stem: entry?.stem ?? folded,
      roles: entry?.roles ?? 0,
      digits,
      capital: isCapitalAt(original, start),
      start,
      end: Math.max(origins?.[to] ?? to, start + 1),
      gap,
      pause: isSign && previous ? Pause.space : pauseOf(gap, previous, digits),
      marks: this.markup,
      clause: 0,
    });
    this.gapStart = to;
    this.gapBeforeTag = "";
  }
}

/** Splits a text into folded words, runs of digits and signs. Contractions are spelled out. */
export function tokenize(text: string, lexicon?: Lexicon): Token[] {
  const scanner = new Scanner(text, lexicon);
  scanner.scan();
  return scanner.tokens;
}
