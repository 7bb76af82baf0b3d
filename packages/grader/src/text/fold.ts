/** A text with case, accents, widths, look-alike letters and invisible characters folded away. */
export interface Folded {
  readonly text: string;
  /** Where each folded character came from, then the original's length. Absent when unmoved. */
  readonly origins?: readonly number[];
}

type Ranges = readonly (readonly [from: number, to: number])[];

const NOT_PLAIN_ASCII = /[^\t\n\r -~]/;

// Unicode never changes how an assigned character decomposes, and these blocks have been full for
// many versions, so `normalize` and `toLowerCase` give the same result for them on every engine.
const STABLE: Ranges = [
  [0xc0, 0x24f], // Latin
  [0x386, 0x3ce], // Greek
  [0x400, 0x4ff], // Cyrillic
  [0x1e00, 0x1eff], // more Latin
  [0x2160, 0x217f], // Roman numerals
  [0x24b6, 0x24e9], // circled letters
  [0xfb00, 0xfb06], // ligatures
  [0xff01, 0xff5e], // full-width forms
  [0x1d400, 0x1d7ff], // mathematical letters and digits
];

const INVISIBLE: Ranges = [
  [0x00, 0x08],
  [0x0e, 0x1f],
  [0x7f, 0x84],
  [0x86, 0x9f],
  [0xad, 0xad],
  [0x300, 0x36f], // combining accents
  [0x61c, 0x61c],
  [0x115f, 0x1160],
  [0x17b4, 0x17b5],
  [0x180b, 0x180f],
  [0x1ab0, 0x1aff],
  [0x1dc0, 0x1dff],
  [0x200b, 0x200f],
  [0x202a, 0x202e],
  [0x2060, 0x206f],
  [0x20d0, 0x20ff],
  [0x3164, 0x3164],
  [0xfe00, 0xfe0f],
  [0xfe20, 0xfe2f],
  [0xfeff, 0xfeff],
  [0xffa0, 0xffa0],
  [0xe0000, 0xe01ef],
];

/** The zeros of the Arabic, Persian and Devanagari digits. */
const ZEROS = [0x660, 0x6f0, 0x966];

const REPLACEMENTS = /* @__PURE__ */ replacements({
  // Latin letters that do not decompose.
  ss: "ß",
  ae: "æ",
  oe: "œ",
  th: "þ",
  l: "łӏ",
  // The same, with the Cyrillic and Greek letters that pass for Latin ones.
  a: "аαɑ",
  b: "вβ",
  c: "с",
  d: "đðԁ",
  e: "еε",
  g: "ɡ",
  h: "ħнһη",
  i: "ıіι",
  j: "ј",
  k: "кκ",
  m: "мμ",
  n: "ν",
  o: "øоο",
  p: "рρ",
  s: "ѕ",
  t: "тτ",
  x: "хχ",
  y: "уυ",
  z: "ζ",
  σ: "ς",
  "'": "‘’‚‛ʼ′´",
  '"': "“”„‟«»″",
  "-": "‐‑‒–−﹣",
  " - ": "—―",
  " ": "\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
  "\n": "\v\f\u0085\u2028\u2029",
  ". ": "…。",
  ", ": "、",
  "/": "⁄∕",
  " -> ": "→⇒➔➜⟶",
  " <- ": "←⇐",
  " 1/2": "½",
  " 1/4": "¼",
  " 3/4": "¾",
  "~": "≈",
});

function replacements(sources: Record<string, string>): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(sources).flatMap(([plain, forms]) =>
      Array.from(forms, (form) => [form, plain] as const),
    ),
  );
}

function within(ranges: Ranges, code: number): boolean {
  return ranges.some(([from, to]) => code >= from && code <= to);
}

function foldCharacter(character: string, code: number): string {
  if (within(INVISIBLE, code)) return "";
  const zero = ZEROS.find((first) => code >= first && code <= first + 9);
  if (zero !== undefined) return String(code - zero);
  if (!within(STABLE, code)) return REPLACEMENTS.get(character) ?? character;
  let folded = "";
  for (const part of character.normalize("NFKD").toLowerCase()) {
    if (!within(INVISIBLE, part.charCodeAt(0))) folded += REPLACEMENTS.get(part) ?? part;
  }
  return folded;
}

/** Folds a text, and keeps the way back to its offsets. */
export function fold(original: string): Folded {
  if (!NOT_PLAIN_ASCII.test(original)) return { text: original.toLowerCase() };
  const origins: number[] = [];
  let text = "";
  let plainFrom = 0;
  for (let at = 0; at < original.length; at++) {
    const code = original.codePointAt(at) ?? 0;
    if (code >= 0x20 && code < 0x7f) {
      origins.push(at);
      continue;
    }
    const character = String.fromCodePoint(code);
    const folded = foldCharacter(character, code);
    text += original.slice(plainFrom, at).toLowerCase() + folded;
    for (let count = folded.length; count > 0; count--) origins.push(at);
    plainFrom = at + character.length;
    at = plainFrom - 1;
  }
  origins.push(original.length);
  return { text: text + original.slice(plainFrom).toLowerCase(), origins };
}

/** Whether the character at `index` of an unfolded text is a capital letter. */
export function isCapitalAt(original: string, index: number): boolean {
  const code = original.codePointAt(index) ?? 0;
  if (code < 0x80) return code >= 0x41 && code <= 0x5a;
  if (!within(STABLE, code)) return false;
  const letter = String.fromCodePoint(code).normalize("NFKD");
  return letter !== letter.toLowerCase();
}
