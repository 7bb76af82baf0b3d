// Tells code, words and noise apart by their bytes, with no knowledge of how they were made.
import { decodeText } from "@tallyproof/core";
import { byteTable, EQUALS, LINE_FEED, OPEN_PAREN, SPACE } from "../lexer/bytes.js";
import { countSigns } from "../lexer/languages.js";

/** `scrambled` is text that is no language: reversed or shifted code, or bytes packed as glyphs. */
type Texture = "code" | "binary" | "scrambled" | "other";

const KINDS = [/[a-z]/, /[A-Z]/, /\d/, /[\0\t-\r -~]/, /[\x80-\xbf]/, /[\xc2-\xf4]/, /[^]/];
const [SMALL, CAPITAL, DIGIT, OTHER, CONTINUATION, LEAD, CONTROL] = [0, 1, 2, 3, 4, 5, 6];
const KIND_OF = /* @__PURE__ */ Uint8Array.from({ length: 256 }, (_, byte) =>
  KINDS.findIndex((pattern) => pattern.test(String.fromCharCode(byte))),
);

/** A step from one byte to the next that UTF-8 text never takes. */
function isBroken(from: number, to: number): boolean {
  if (to === CONTINUATION) return from !== LEAD && from !== CONTINUATION;
  return to === CONTROL || from === LEAD;
}

/** A step that words seldom take, and that encoded data takes at least one time in four. */
function isNoisy(from: number, to: number): boolean {
  const startsWord = (from === SMALL && to === CAPITAL) || (from === DIGIT && to <= CAPITAL);
  return to === DIGIT || startsWord || isBroken(from, to);
}

const stepTable = (value: (from: number, to: number) => number): Int8Array =>
  Int8Array.from({ length: 64 }, (_, step) => value(step >> 3, step & 7));
const BROKEN = /* @__PURE__ */ stepTable((from, to) => Number(isBroken(from, to)));
const NOISE = /* @__PURE__ */ stepTable((from, to) => (isNoisy(from, to) ? 5 : -1));

/** A step is the kinds of two bytes in a row, so the next follows from it and one more byte. */
const nextStep = (step: number, byte: number): number => ((step & 7) << 3) | (KIND_OF[byte] ?? 0);

/** How many bytes cannot be text. Of random bytes, about two in five cannot. */
export function brokenBytesIn(bytes: Uint8Array): number {
  let broken = 0;
  for (let at = 1, step = nextStep(0, bytes[0] ?? 0); at < bytes.length; at++) {
    step = nextStep(step, bytes[at] ?? 0);
    broken += BROKEN[step] ?? 0;
  }
  return broken;
}

/** Whether a tenth of it is not text. */
export function isBinary(bytes: Uint8Array): boolean {
  return brokenBytesIn(bytes) * 10 > bytes.length;
}

/** Noise shorter than this holds no program. */
export const SHORTEST_NOISE = 48;
/** How far the evidence for noise must rise to count, and fall again to end a stretch. */
const NOISE_EVIDENCE = 64;

/** The stretches in which over one step in six is noisy. Repeats and line ends count neither way. */
export function noiseIn(bytes: Uint8Array): [start: number, end: number][] {
  const stretches: [number, number][] = [];
  for (let at = 0, previous = 0, step = OTHER; at < bytes.length;) {
    const start = at;
    let end = at;
    let peak = 0;
    for (let evidence = 0; at < bytes.length;) {
      const byte = bytes[at++] ?? 0;
      if (byte === LINE_FEED) continue;
      step = nextStep(step, byte);
      if (byte !== previous) evidence += NOISE[step] ?? 0;
      previous = byte;
      if (evidence <= 0 || evidence <= peak - NOISE_EVIDENCE) break;
      if (evidence < peak) continue;
      peak = evidence;
      end = at;
    }
    if (peak >= NOISE_EVIDENCE && end - start >= SHORTEST_NOISE) stretches.push([start, end]);
  }
  return stretches;
}

const SHORTEST_CODE = 64;
const SHORTEST_SCRAMBLE = 256;
const FEWEST_SIGNS = 4;
const SYMBOLS = /* @__PURE__ */ byteTable(/[()[\]{}=;]/);
const KEYWORDS =
  /\b(?:if|else|for|while|return|import|def|fn|func|function|class|const|let|var|print)\b/g;
const COMMON_WORDS = /\b(?:the|and|of|to|is|you|not|with|from|true|false|null|if|for|return)\b/gi;

const matchesIn = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether several statements start as a known language's do. */
export function hasStatements(bytes: Uint8Array, fewest = FEWEST_SIGNS): boolean {
  return Math.max(...countSigns(bytes).values()) >= fewest;
}

const BRACKET_KINDS = /* @__PURE__ */ Int8Array.from({ length: 256 }, (_, byte) =>
  "([{)]}".indexOf(String.fromCharCode(byte)),
);
const FEWEST_CROSSINGS = 16;

/** Whether over one bracket in eight closes another kind, as in code whose parts are out of order. */
export function isShuffled(code: Uint8Array): boolean {
  const open = new Int8Array(code.length);
  let [depth, closed, crossed] = [0, 0, 0];
  for (const byte of code) {
    const kind = BRACKET_KINDS[byte] ?? -1;
    if (kind >= 3) {
      closed++;
      crossed += Number(depth === 0 || open[--depth] !== kind - 3);
    } else if (kind >= 0) open[depth++] = kind;
  }
  return crossed >= FEWEST_CROSSINGS && crossed * 8 > closed;
}

type Tally = Record<
  "noise" | "symbols" | "calls" | "equals" | "blanks" | "letters" | "wide",
  number
>;

function tallyOf(bytes: Uint8Array): Tally {
  const tally = { noise: 0, symbols: 0, calls: 0, equals: 0, blanks: 0, letters: 0, wide: 0 };
  for (let at = 0, previous = 0, step = OTHER; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    step = nextStep(step, byte);
    if (byte !== previous) tally.noise += NOISE[step] ?? 0;
    previous = byte;
    if ((KIND_OF[byte] ?? OTHER) <= CAPITAL) tally.letters++;
    else if (byte === SPACE || byte === LINE_FEED) tally.blanks++;
    else if (byte >= 0xc2) tally.wide++;
    else if (SYMBOLS[byte]) {
      tally.symbols++;
      tally.calls += Number(byte === OPEN_PAREN);
      tally.equals += Number(byte === EQUALS);
    }
  }
  return tally;
}

/** What a string, a comment or something decoded seems to be. */
export function textureOf(bytes: Uint8Array): Texture {
  const { length } = bytes;
  if (length < SHORTEST_NOISE) return "other";
  if (isBinary(bytes)) return "binary";
  const { noise, symbols, calls, equals, blanks, letters, wide } = tallyOf(bytes);
  if (calls > 0 && hasStatements(bytes)) return "code";
  const isDense = calls > 0 && length >= SHORTEST_CODE && symbols * 16 >= length - blanks;
  const isUnlikeProse = Math.min(calls, equals) * 1000 >= length || blanks * 50 < length;
  const isOdd = length >= SHORTEST_SCRAMBLE && noise < 0 && letters * 4 > length && isUnlikeProse;
  if (!isDense && !isOdd && wide < SHORTEST_SCRAMBLE) return "other";
  const text = decodeText(bytes, { lossy: true });
  if (isDense && matchesIn(text, KEYWORDS) >= 2 + length / 1000) return "code";
  const hasNoWords = isOdd && matchesIn(text, COMMON_WORDS) < length / 1000;
  return hasNoWords || hasRandomGlyphs(text, wide) ? "scrambled" : "other";
}

/** Controls, Braille, rare symbols and ideographs, private codes, and all past the first plane. */
const RARE_GLYPHS = /[\x80-\x9f\u2800-\u2fff\u3400-\u4dff\ud800-\uf8ff]/g;

function hasRandomGlyphs(text: string, wide: number): boolean {
  if (wide < SHORTEST_SCRAMBLE) return false;
  if (matchesIn(text, RARE_GLYPHS) * 12 > text.length) return true;
  // Chinese, which uses the most characters, repeats them: their number grows as a square root.
  return new Set(text).size > Math.min(20 * Math.sqrt(wide) + 100, 8000);
}
