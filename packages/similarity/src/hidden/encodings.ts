import { decodeText } from "@tallyproof/core";
import { byteTable } from "../lexer/bytes.js";
import type { Findings, Piece } from "./piece.js";
import { noiseIn, SHORTEST_NOISE } from "./texture.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const IN_PAYLOAD = /* @__PURE__ */ byteTable(/[\w+/\n-]/);

function digitValues(...alphabets: readonly string[]): Uint8Array {
  const values = new Uint8Array(128);
  for (const digits of alphabets) {
    for (let value = 0; value < digits.length; value++) values[digits.charCodeAt(value)] = value;
  }
  return values;
}

const BASE64 = /* @__PURE__ */ digitValues(`${LETTERS}+/`, `${LETTERS}-_`);
const HEX = /* @__PURE__ */ digitValues("0123456789abcdef", "0123456789ABCDEF");

/** Unlike a library's decoder, it takes a payload that is cut short or runs on. */
function fromDigits(text: string, values: Uint8Array, bitsEach: 4 | 6): Uint8Array {
  const bytes = new Uint8Array(Math.floor((text.length * bitsEach) / 8));
  for (let at = 0, length = 0, buffer = 0, buffered = 0; at < text.length; at++) {
    buffer = (buffer << bitsEach) | (values[text.charCodeAt(at)] ?? 0);
    buffered += bitsEach;
    if (buffered >= 8) bytes[length++] = buffer >> (buffered -= 8);
  }
  return bytes;
}

const RUN = /[\w+/,\t\n -]+/g;
const COMMENT_MARGIN = /\n[\t ]{0,40}(?:#|\*|\/\/[/!]? )/g;
const BYTE_VALUE = /^-?\d{1,3}$|^0x[\da-f]{1,2}(?:u8)?$/i;
/** A word this long before a payload is a part of it. */
const SHORTEST_LINE = 32;
/** More words than this after a payload are a part of it. */
const MOST_STRAY_WORDS = 2;
/** The longest stretch that is decoded. Base64 of all that may be decoded fits. */
const LONGEST_STRETCH = 24_000_000;

/** Reads base64, hex or a list of byte values, on one line or many. */
function decodeRun(run: string): Piece | undefined {
  const words = run.split(/[,\t\n ]+/).filter(Boolean);
  const values = words.filter((word) => BYTE_VALUE.test(word));
  if (values.length >= Math.max(SHORTEST_LINE, words.length - MOST_STRAY_WORDS)) {
    const bytes = Uint8Array.from(values, (value) => Number.parseInt(value));
    return { name: "bytes", bytes, stored: run.length };
  }
  const widest = words.reduce((most, { length }) => Math.max(most, length), 0);
  const lines = words.slice(
    words.findIndex(({ length }) => length >= Math.min(widest, SHORTEST_LINE)),
  );
  const digits = lines.join("").replace(/^0x/, "");
  if (digits.length < SHORTEST_NOISE) return undefined;
  const stored = run.length - run.indexOf(lines[0] ?? "");
  const hex = /^[\da-f]*/i.exec(digits)?.[0] ?? "";
  return hex.length >= Math.max(SHORTEST_NOISE, digits.length - SHORTEST_LINE)
    ? { name: "hex", bytes: fromDigits(hex, HEX, 4), stored }
    : { name: "base64", bytes: fromDigits(digits, BASE64, 6), stored };
}

/**
 * Decodes the noise in some text, and counts what is in no encoding that is known.
 *
 * @param shortestRun Runs shorter than this are not decoded.
 */
export function decodeNoise(bytes: Uint8Array, shortestRun = SHORTEST_NOISE): Findings {
  const pieces: Piece[] = [];
  let [opaque, done] = [0, 0];
  for (let [start, end] of noiseIn(bytes)) {
    // A payload may start and end with letters that look like a word.
    start = Math.max(start, done);
    while (start > done && IN_PAYLOAD[bytes[start - 1] ?? 0]) start--;
    for (end = Math.max(end, done); IN_PAYLOAD[bytes[end] ?? 0];) end++;
    done = end;
    // Zeros are padding.
    let left = bytes.subarray(start, end).reduce((count, byte) => count + Math.sign(byte), 0);
    const text = decodeText(bytes.subarray(start, Math.min(end, start + LONGEST_STRETCH)), {
      lossy: true,
    });
    const unmarked = text.replace(COMMENT_MARGIN, ({ length }) => " ".repeat(length));
    for (const [run] of unmarked.matchAll(RUN)) {
      const piece = run.length < shortestRun ? undefined : decodeRun(run);
      if (piece) pieces.push(piece);
      left -= piece?.stored ?? 0;
    }
    if (left >= SHORTEST_NOISE) opaque += left;
  }
  return { pieces, opaque };
}
