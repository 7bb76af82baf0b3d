import { groupBy } from "@tallyproof/core/internal";
import * as B from "./bytes.js";
import type { CodeLanguage } from "./grammars.js";
import { Lookup } from "./lookup.js";

/** How a file is read. TypeScript is read as `javascript`. */
export type Language = CodeLanguage | "text";

interface Habits {
  readonly language: CodeLanguage;
  readonly extensions: string;
  /** How its statements typically start. */
  readonly signs: readonly string[];
  /** Signs of other languages that are at home in this one too. */
  readonly borrows?: readonly string[];
}

const HABITS: readonly Habits[] = [
  {
    language: "python",
    extensions: "py pyi pyw",
    signs: ["def ", "async def ", "elif ", "else:", "try:", "except ", "if not "],
  },
  {
    language: "javascript",
    extensions: "js mjs cjs jsx ts mts cts tsx",
    signs: ["function ", "async function ", "const ", "let ", "var ", "export ", "this."],
    borrows: ["public ", "private ", "static "],
  },
  {
    language: "rust",
    extensions: "rs",
    signs: ["fn ", "pub ", "pub(", "impl ", "impl<", "let mut ", "use ", "#["],
    borrows: ["const ", "let ", "this.", "static ", "if err "],
  },
  {
    language: "java",
    extensions: "java",
    signs: ["public ", "private ", "static ", "import java", "System."],
    borrows: ["var ", "this."],
  },
  {
    language: "go",
    extensions: "go",
    signs: ["func ", "if err ", "defer "],
    borrows: ["const ", "var "],
  },
  {
    language: "c-like",
    extensions: "c h cc cpp cxx hpp cs kt kts scala swift dart php sol",
    signs: ["#include", "#define", "typedef "],
    borrows: ["const ", "var ", "this.", "public ", "private ", "static ", "System.", "func "],
  },
];

/** So many signs outweigh a file's name, if it has none of its own language. */
const FEW_SIGNS = 2;
/** So many count whatever else the file holds, so that decoys cannot outvote them. */
const MANY_SIGNS = 12;

/**
 * The languages to read a file in: that of its extension, and any other that its content shows.
 * Reading it each way means that neither a false name nor misleading comments hide code.
 */
export function languagesOf(path: string, bytes: Uint8Array): Language[] {
  const extension = /\.([a-z]+)$/i.exec(path)?.[1]?.toLowerCase() ?? "";
  const named = HABITS.find(({ extensions }) => extensions.split(" ").includes(extension));
  const byName = named?.language ?? "text";
  const votes = countSigns(bytes, named?.borrows);
  const leader = Math.max(...votes.values());
  const needed = votes.has(byName) ? MANY_SIGNS : Math.min(MANY_SIGNS, Math.max(FEW_SIGNS, leader));
  const shown = HABITS.map(({ language }) => language).filter(
    (language) => language !== byName && (votes.get(language) ?? 0) >= needed,
  );
  return [byName, ...shown];
}

/** For each language, how many statements start in a way that is typical of it. */
export function countSigns(
  bytes: Uint8Array,
  ignored: readonly string[] = [],
): Map<Language, number> {
  const votes = new Map<Language, number>();
  const { length } = bytes;
  const ends = STATEMENT_ENDS;
  for (let at = 0; at < length; at++) {
    while (at < length && (bytes[at] ?? 0) <= B.SPACE) at++;
    const start = at;
    while (at < length && ends[bytes[at] ?? 0] === 0) at++;
    if (at - start < 3) continue;
    const candidates = SIGNS_BY_OPENING.get(openingOf(bytes[start], bytes[start + 1]));
    if (!candidates) continue;
    for (const { sign, language } of candidates) {
      if (!B.hasTextAt(bytes, start, sign) || ignored.includes(sign)) continue;
      if (!isProse(bytes, start, at)) votes.set(language, (votes.get(language) ?? 0) + 1);
    }
  }
  return votes;
}

/** A line of a comment can start with "use" or "let" too, but it goes on in plain words. */
function isProse(bytes: Uint8Array, start: number, end: number): boolean {
  for (let at = start, spaces = 0; at < end; at++) {
    const byte = bytes[at];
    if (byte === B.OPEN_PAREN || byte === B.EQUALS || byte === B.LESS) return false;
    if (byte === B.SPACE && ++spaces > 4) return true;
  }
  return bytes[end] === B.LINE_FEED && bytes[end - 1] !== B.COLON;
}

function openingOf(first = 0, second = 0): number {
  return first * 131 + second;
}

function signsByOpening(): Lookup<{ sign: string; language: Language }[]> {
  const all = HABITS.flatMap(({ signs, language }) => signs.map((sign) => ({ sign, language })));
  return new Lookup(groupBy(all, ({ sign }) => openingOf(sign.charCodeAt(0), sign.charCodeAt(1))));
}

const SIGNS_BY_OPENING = /* @__PURE__ */ signsByOpening();
// Not only a line's end, since minified code has none.
const STATEMENT_ENDS = /* @__PURE__ */ B.byteTable(/[\n;{}]/);
