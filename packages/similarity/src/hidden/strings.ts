import { encodeText } from "@tallyproof/core";
import * as B from "../lexer/bytes.js";
import type { StringListener } from "../lexer/code.js";
import { stringBodyEnd } from "../lexer/spans.js";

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

/** Gathers the literals of one file, as a lexer reports its strings. */
export class Literals implements StringListener {
  private readonly found: Literal[] = [];
  private readonly bytes: Uint8Array;
  /** The values, end to end. None is longer than its source. */
  private readonly values: Uint8Array;
  private length = 0;
  private valueStart = 0;
  private start = 0;
  private end = -1;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.values = new Uint8Array(bytes.length);
  }

  string(start: number, end: number, escapes: boolean): void {
    const { bytes, values } = this;
    let [at, isListed] = [this.end, false];
    for (; at >= 0 && at < start && GLUE[bytes[at] ?? 0]; at++) isListed ||= bytes[at] === B.COMMA;
    if (at < start) {
      this.close();
      this.start = start;
    } else if (isListed && values[this.length - 1] !== B.LINE_FEED) {
      values[this.length++] = B.LINE_FEED;
    }
    this.end = end;
    this.length = unescape(bytes, { start, end, escapes }, values, this.length);
  }

  /** Ends the gathering. */
  all(): Literal[] {
    this.close();
    return this.found;
  }

  private close(): void {
    const { start, end, valueStart, length } = this;
    if (length - valueStart < SHORTEST_LITERAL) this.length = valueStart;
    else this.found.push({ start, end, value: this.values.subarray(valueStart, length) });
    this.valueStart = this.length;
  }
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
  { start, end, escapes }: { start: number; end: number; escapes: boolean },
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
    }
  }
  return length;
}
