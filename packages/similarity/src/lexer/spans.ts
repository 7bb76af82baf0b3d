// Each function finds where one comment or literal ends. None looks back, and an unclosed span
// ends with its line or file, so lexing takes linear time whatever the input.
import { EMPTY_HASH, mixByte } from "../mix.js";
import * as B from "./bytes.js";

/** The end of the block comment whose body starts at `at`. */
export function blockCommentEnd(bytes: Uint8Array, at: number, nests: boolean): number {
  let depth = 1;
  for (let index = at; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === B.STAR && bytes[index + 1] === B.SLASH) {
      if (--depth === 0) return index + 2;
      index++;
    } else if (nests && byte === B.SLASH && bytes[index + 1] === B.STAR) {
      depth++;
      index++;
    }
  }
  return bytes.length;
}

/** The end of the line comment whose body starts at `at`. In JavaScript, U+2028 and U+2029 end it. */
export function lineCommentEnd(bytes: Uint8Array, at: number, isJavaScript: boolean): number {
  for (let index = at; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === B.LINE_FEED) return index;
    if (byte === 0xe2 && isJavaScript && bytes[index + 1] === 0x80) {
      if (bytes[index + 2] === 0xa8 || bytes[index + 2] === 0xa9) return index;
    }
  }
  return bytes.length;
}

/** How a string ends. */
export interface Quoting {
  readonly closer: string;
  readonly escapes: boolean;
  readonly multiline: boolean;
}

/** Where the closing quote stands of the string whose body starts at `at`. */
export function stringBodyEnd(bytes: Uint8Array, at: number, quoting: Quoting): number {
  const { closer, escapes, multiline } = quoting;
  const quote = closer.charCodeAt(0);
  for (let index = at; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === B.BACKSLASH && escapes) index++;
    else if (byte === quote && B.hasTextAt(bytes, index, closer)) return index;
    else if (byte === B.LINE_FEED && !multiline) return index;
  }
  return bytes.length;
}

/** Where the text of a JavaScript template stops: at a backtick or at `${`. */
export function templateTextEnd(bytes: Uint8Array, at: number): number {
  for (let index = at; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === B.BACKSLASH) index++;
    else if (byte === B.BACKTICK) return index;
    else if (byte === B.DOLLAR && bytes[index + 1] === B.OPEN_BRACE) return index;
  }
  return bytes.length;
}

// Bounds how much code is lost when a division is mistaken for a regular expression.
const LONGEST_REGEX = 400;

/** Where the search for the closing slash of a regular expression ends: at that slash, if any. */
export function regexBodyEnd(bytes: Uint8Array, at: number): number {
  const limit = Math.min(bytes.length, at + LONGEST_REGEX);
  let inClass = false;
  let index = at;
  for (; index < limit && bytes[index] !== B.LINE_FEED; index++) {
    const byte = bytes[index];
    if (byte === B.BACKSLASH) index++;
    else if (byte === B.OPEN_BRACKET) inClass = true;
    else if (byte === B.CLOSE_BRACKET) inClass = false;
    else if (byte === B.SLASH && !inClass) break;
  }
  return index;
}

/** The end of the number that starts at `at`, with its fraction and suffix. */
export function numberEnd(bytes: Uint8Array, at: number): number {
  const end = B.wordEnd(bytes, at);
  const hasFraction = bytes[end] === B.DOT && B.isDigit(bytes[end + 1] ?? 0);
  return hasFraction ? B.wordEnd(bytes, end + 1) : end;
}

/**
 * The hash of a literal's value. It passes over backslashes, which change with the quotes, and over `{…}`, where
 * format strings hold names.
 */
export function hashLiteral(bytes: Uint8Array, start: number, end: number): number {
  let hash = EMPTY_HASH;
  let beforeBrace = hash;
  for (let index = start; index < end; index++) {
    const byte = bytes[index] ?? 0;
    if (byte === B.OPEN_BRACE) beforeBrace = hash;
    if (byte === B.CLOSE_BRACE) hash = beforeBrace;
    else if (byte !== B.BACKSLASH) hash = mixByte(hash, byte);
  }
  return hash;
}

/** The hash of a word or number, whatever its ASCII case. */
export function hashCaseless(bytes: Uint8Array, start: number, end: number): number {
  let hash = EMPTY_HASH;
  for (let at = start; at < end; at++) hash = mixByte(hash, (bytes[at] ?? 0) | B.LOWER_CASE);
  return hash;
}
