// Searches what a lexer passes over or sums up in a token: strings, comments and tables of numbers.
import { decodeText, encodeText } from "@tallyproof/core";
import { LITERAL, NUMBER_SHAPE, type Tokens, VARIABLE } from "../lexer/tokens.js";
import { mix } from "../mix.js";
import { decodeNoise } from "./encodings.js";
import { type Findings, joinBytes, type Piece } from "./piece.js";
import { type Literal, SHORTEST_LITERAL } from "./strings.js";
import { hasStatements, SHORTEST_NOISE, textureOf } from "./texture.js";

type Span = readonly [start: number, end: number];

/** Parts that may be lines of one payload stand on lines of their own. Others get a bar between. */
const NEXT_LINE = /* @__PURE__ */ Uint8Array.of(0x0a);
const BAR = /* @__PURE__ */ Uint8Array.of(0x7c);
/** A shorter comment is searched only for noise. */
const LONG_COMMENT = 1000;
/** How comments start their lines, and how many statements make them code. Docs hold examples. */
const MARGINS = [
  { margin: /^[\t ]{0,40}(?:#|\/\/)/gm, fewest: 4 },
  { margin: /^[\t ]{0,40}(?:\*|\/\/[/!])|\/\*/gm, fewest: 24 },
];
/** The most tokens that may part the rows of a table, as `.push(` or `as u8` does. */
const LONGEST_DIVIDER = 4;
/** No program goes on for so many tokens without a name or a value. */
const LONGEST_SIGNS = 128;

/** The code in a run of comments, which a loader can read from its own source. */
function commentedCode(comments: Uint8Array): Uint8Array | undefined {
  const text = decodeText(comments, { lossy: true });
  for (const { margin, fewest } of MARGINS) {
    const bare = text.replace(margin, "");
    if (bare.length === text.length) continue;
    const bytes = encodeText(bare);
    if (hasStatements(bytes, fewest)) return bytes;
  }
  return undefined;
}

/** The long stretches of a file with no token in them but numbers, and one divider over and over. */
function gapsOf({ count, offsets, shapes, values }: Tokens, length: number): Span[] {
  const gaps: Span[] = [];
  for (let index = 0, start = 0, lastDivider = 0; index <= count; index++) {
    if (index < count && shapes[index] === NUMBER_SHAPE) continue;
    if (index > 0 && shapes[index - 1] === NUMBER_SHAPE) {
      const limit = Math.min(count, index + LONGEST_DIVIDER + 1);
      let [next, divider] = [index, 0];
      for (; next < limit && shapes[next] !== NUMBER_SHAPE; next++) {
        divider = mix(mix(divider, shapes[next] ?? 0), values[next] ?? 0);
      }
      const repeats = next < limit && divider === lastDivider;
      lastDivider = divider;
      if (repeats) {
        index = next;
        continue;
      }
    }
    const end = index < count ? (offsets[index] ?? 0) : length;
    if (end - start >= SHORTEST_NOISE) gaps.push([start, end]);
    start = end;
  }
  return gaps;
}

/** How many bytes are written in signs alone, as any JavaScript can be with `[]()!+`. */
function bytesOfSigns({ count, offsets, flags }: Tokens): number {
  let bytes = 0;
  for (let index = 0, first = 0; index <= count; index++) {
    if (index < count && !((flags[index] ?? 0) & (VARIABLE | LITERAL))) continue;
    if (index - first > LONGEST_SIGNS) bytes += (offsets[index - 1] ?? 0) - (offsets[first] ?? 0);
    first = index + 1;
  }
  return bytes;
}

/** What is left of `gaps` outside the literals. Both are in the order of the file. */
function outside(gaps: readonly Span[], literals: readonly Literal[]): Span[] {
  const spans: Span[] = [];
  let next = 0;
  for (const [start, end] of gaps) {
    let from = start;
    for (let literal; (literal = literals[next]) && literal.start < end; next++) {
      spans.push([from, literal.start]);
      from = Math.max(from, literal.end);
      if (literal.end > end) break;
    }
    spans.push([from, end]);
  }
  return spans.filter(([start, end]) => end - start >= SHORTEST_LITERAL);
}

/** @param tokens The file's, if it was read as code. Without them, all of it is searched. */
export function search(bytes: Uint8Array, literals: readonly Literal[], tokens?: Tokens): Findings {
  const pieces: Piece[] = [];
  const unread: Uint8Array[] = [];
  let [scrambled, lastLength] = [tokens ? bytesOfSigns(tokens) : 0, 0];
  for (const { start, end, value } of literals) {
    const texture = textureOf(value);
    if (texture === "scrambled") scrambled += value.length;
    else if (texture !== "other")
      pieces.push({ name: "string", bytes: value, stored: end - start });
    else unread.push(value.length <= lastLength ? NEXT_LINE : BAR, value);
    lastLength = value.length;
  }
  const gaps = tokens ? gapsOf(tokens, bytes.length) : [[0, bytes.length] as const];
  for (const [start, end] of outside(gaps, literals)) {
    const part = bytes.subarray(start, end);
    const isLong = part.length >= LONG_COMMENT;
    const code = isLong && tokens ? commentedCode(part) : undefined;
    if (code) pieces.push({ name: "comment", bytes: code, stored: part.length });
    else if (isLong && textureOf(part) === "scrambled") scrambled += part.length;
    else unread.push(BAR, part);
  }
  const decoded = decodeNoise(joinBytes(unread));
  return { pieces: [...pieces, ...decoded.pieces], opaque: scrambled + decoded.opaque };
}
