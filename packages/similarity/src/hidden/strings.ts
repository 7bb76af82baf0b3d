import { encodeText } from "@tallyproof/core";
import * as B from "../lexer/bytes.js";
import type { StringListener } from "../lexer/code.js";
import type { Language } from "../lexer/languages.js";
import { stringBodyEnd } from "../lexer/spans.js";
import { EMPTY_HASH, mixByte } from "../mix.js";
import { SHORTEST_NOISE, textureOf } from "./texture.js";

/** Where a string's body lies, and how it is read. */
interface Body {
  readonly start: number;
  readonly end: number;
  readonly escapes: boolean;
  /** Whether an escaped line end takes the next line's indent with it, as in Rust. */
  readonly skipsIndent?: boolean;
}

/** The value of a string, or of several that are added together or listed. */
export interface Literal {
  readonly start: number;
  readonly end: number;
  readonly value: Uint8Array;
}

/** A shorter literal hides nothing worth the search. */
export const SHORTEST_LITERAL = 16;
/** Quotes, their prefixes, and what adds or lists strings. */
const GLUE = /* @__PURE__ */ B.byteTable(/[\t\n "'`+,\\#bfru]/);
const PERCENT = 0x25;
const CONTROL_ESCAPES = "abtnvfr";
const OPENS_CODE = /* @__PURE__ */ B.byteTable(/[0-7xuU]/);
const CODE =
  /^(?:[0-3][0-7]{2}|[0-7]{1,2}|x[\da-fA-F]{2}|u\{[\da-fA-F]{1,5}\}|(?:u|U000[\da-fA-F])[\da-fA-F]{4})/;

/** What stands between two strings: one of these, or the negative hash of a little code. */
const [APART, ADDED, LISTED] = [0, 1, 2];
/** A longer string is judged alone, whatever code stands around it. */
const LONGEST_IN_SERIES = 1000;
/** Code that is not minified has shorter lines than this, on average. */
const LONGEST_LINE = 200;

/** A string whose value is yet to be read, and what stands before it. */
interface Quoted extends Body {
  readonly glue: number;
}

/**
 * Gathers the literals of one file, as a lexer reports its strings. Strings with the same few signs
 * between them, as in `s += "…";` or `.concat("…")`, count as a list.
 */
export class Literals implements StringListener {
  private readonly found: Literal[] = [];
  private readonly bytes: Uint8Array;
  private readonly language: Language;
  /** The values, end to end. None is longer than its source. */
  private readonly values: Uint8Array;
  /** Where a line feed was put between two listed parts of the latest value. */
  private readonly seams: number[] = [];
  private waiting: Quoted | undefined;
  private lastGlue = APART;
  private length = 0;
  private valueStart = 0;
  private start = 0;
  private end = 0;

  constructor(bytes: Uint8Array, language: Language) {
    this.bytes = bytes;
    this.language = language;
    this.values = new Uint8Array(bytes.length);
  }

  string(start: number, end: number, escapes: boolean): void {
    const glue = this.waiting ? this.glueOf(this.waiting, start, end) : APART;
    this.takeWaiting(glue);
    this.waiting = { start, end, escapes, glue, skipsIndent: this.language === "rust" };
  }

  /** Ends the gathering. */
  all(): Literal[] {
    this.takeWaiting(APART);
    this.close();
    return this.found;
  }

  private glueOf(last: Body, start: number, end: number): number {
    const { bytes } = this;
    let [at, glue] = [last.end, ADDED];
    for (; at < start && GLUE[bytes[at] ?? 0]; at++) if (bytes[at] === B.COMMA) glue = LISTED;
    if (at >= start) return glue;
    // What a literal spans is not searched, so the code in it must be too short to hold noise.
    const isNear = this.language !== "text" && start - last.end < SHORTEST_NOISE;
    if (!isNear || Math.max(end - start, last.end - last.start) > LONGEST_IN_SERIES) return APART;
    for (at = last.end, glue = EMPTY_HASH; at < start; at++) {
      const byte = bytes[at] ?? 0;
      if (byte > B.SPACE && !B.isWordByte(byte)) glue = mixByte(glue, byte);
    }
    return ~(glue >>> 2);
  }

  private takeWaiting(nextGlue: number): void {
    const { waiting, values } = this;
    if (!waiting) return;
    const { glue } = waiting;
    if (glue === APART || (glue < 0 && glue !== this.lastGlue && glue !== nextGlue)) {
      this.close();
      this.start = waiting.start;
    } else if (glue !== ADDED && values[this.length - 1] !== B.LINE_FEED) {
      this.seams.push(this.length - this.valueStart);
      values[this.length++] = B.LINE_FEED;
    }
    this.lastGlue = glue;
    this.end = waiting.end;
    this.length = unescape(this.bytes, waiting, values, this.length);
  }

  private close(): void {
    const { start, end, valueStart, length, seams } = this;
    if (length - valueStart < SHORTEST_LITERAL) this.length = valueStart;
    else {
      const value = this.values.subarray(valueStart, length);
      this.found.push({ start, end, value: cutCodeIn(value, seams) ?? value });
    }
    this.valueStart = this.length;
    if (seams.length > 0) seams.length = 0;
  }
}

/** The code that a list's parts make with nothing between them, if they are not whole lines. */
function cutCodeIn(lines: Uint8Array, seams: readonly number[]): Uint8Array | undefined {
  const isInWord = (at: number): boolean =>
    B.isWordByte(lines[at - 1] ?? 0) && B.isWordByte(lines[at + 1] ?? 0);
  if (seams.length === 0 || lines.length < SHORTEST_NOISE) return undefined;
  const lineFeeds = lines.reduce((count, byte) => count + Number(byte === B.LINE_FEED), 0);
  const hasOwnLines = (lineFeeds - seams.length) * LONGEST_LINE > lines.length;
  if (!hasOwnLines && seams.filter(isInWord).length * 4 <= seams.length) return undefined;
  let next = 0;
  const whole = lines.filter((_, at) => {
    const isSeam = at === seams[next];
    next += Number(isSeam);
    return !isSeam;
  });
  return textureOf(whole) === "code" ? whole : undefined;
}

/** Reports what stands in double quotes, in JSON or any other text that has no lexer. */
export function scanQuotes(bytes: Uint8Array, listener: StringListener): void {
  const quoting = { closer: '"', escapes: true, multiline: false };
  for (let at = bytes.indexOf(B.DOUBLE_QUOTE); at >= 0;) {
    const end = stringBodyEnd(bytes, at + 1, quoting);
    listener.string(at + 1, end, true);
    at = bytes.indexOf(B.DOUBLE_QUOTE, end + 1);
  }
}

/** The escape that `rest` starts with, if it is one that gives a character by its code. */
function codeAt(rest: Uint8Array, isPercent: boolean): string | undefined {
  const ahead = String.fromCharCode(...rest.subarray(0, 9));
  return CODE.exec(isPercent ? `x${ahead}` : ahead)?.[0];
}

/** Writes a string's value into `out` from `length` on, and gives the new length. */
export function unescape(
  bytes: Uint8Array,
  { start, end, escapes, skipsIndent }: Body,
  out: Uint8Array,
  length: number,
): number {
  // Only a string with no space in it can be percent-encoded.
  let mayBeUrl = escapes;
  for (let at = start; at < end && mayBeUrl; at++) mayBeUrl = bytes[at] !== B.SPACE;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    const isPercent = byte === PERCENT && mayBeUrl;
    if (!isPercent && (byte !== B.BACKSLASH || !escapes || at + 1 === end)) {
      out[length++] = byte;
      continue;
    }
    const hasCode = isPercent || OPENS_CODE[bytes[at + 1] ?? 0] === 1;
    const escape = hasCode ? codeAt(bytes.subarray(at + 1, end), isPercent) : undefined;
    if (escape) {
      const code = Number.parseInt(escape.replace(/^[xu]\{?/i, ""), /^\d/.test(escape) ? 8 : 16);
      // The first 256 codes are bytes, which is how binary data is written in a string.
      const value = code < 256 ? [code] : encodeText(String.fromCodePoint(code));
      out.set(value, length);
      length += value.length;
      at += escape.length - Number(isPercent);
    } else if (isPercent) out[length++] = byte;
    else if (bytes[++at] !== B.LINE_FEED) {
      const control = CONTROL_ESCAPES.indexOf(String.fromCharCode(bytes[at] ?? 0));
      out[length++] = control < 0 ? (bytes[at] ?? 0) : 7 + control;
    } else while (skipsIndent && at + 1 < end && (bytes[at + 1] ?? 0) <= B.SPACE) at++;
  }
  return length;
}
