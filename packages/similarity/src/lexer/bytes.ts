// The lexer reads UTF-8 bytes, not characters: nothing has to be decoded, so nothing can be invalid.

export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const DOUBLE_QUOTE = 0x22;
export const HASH = 0x23;
export const DOLLAR = 0x24;
export const SINGLE_QUOTE = 0x27;
export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const STAR = 0x2a;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const SEMICOLON = 0x3b;
export const LESS = 0x3c;
export const EQUALS = 0x3d;
export const GREATER = 0x3e;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const BACKTICK = 0x60;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;

/** Setting this bit turns an ASCII capital into its small letter. */
export const LOWER_CASE = 0x20;

export function isDigit(byte: number): boolean {
  return byte >= 0x30 && byte <= 0x39;
}

/** For each byte, 1 if `pattern` matches it. A look-up is faster than several comparisons. */
export function byteTable(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) =>
    Number(pattern.test(String.fromCharCode(byte))),
  );
}

const WORD_BYTES = /* @__PURE__ */ byteTable(/[\w$\x80-\xff]/);

/** Whether `byte` can be part of a name or number. Every byte beyond ASCII can. */
export function isWordByte(byte: number): boolean {
  return WORD_BYTES[byte] === 1;
}

/** Whether `byte` is a control code that text does not use. */
export function isBinaryByte(byte: number): boolean {
  return byte < 0x09 || (byte > CARRIAGE_RETURN && byte < 0x1a);
}

/** The length of the Unicode space at `at`, or 0. JavaScript takes these between any two tokens. */
export function wideSpaceLength(bytes: Uint8Array, at: number): number {
  const pair = ((bytes[at] ?? 0) << 8) | (bytes[at + 1] ?? 0);
  if (pair === 0xc2a0) return 2;
  const triple = (pair << 8) | (bytes[at + 2] ?? 0);
  if (triple >= 0xe28080 && triple <= 0xe2808a) return 3;
  return OTHER_WIDE_SPACES.includes(triple) ? 3 : 0;
}

const OTHER_WIDE_SPACES = [0xe19a80, 0xe280a8, 0xe280a9, 0xe280af, 0xe2819f, 0xe38080, 0xefbbbf];

/** Where the word that starts at `at` ends. */
export function wordEnd(bytes: Uint8Array, at: number): number {
  let end = at;
  for (; end < bytes.length; end++) {
    const byte = bytes[end] ?? 0;
    if (!isWordByte(byte) || (byte >= 0xc2 && wideSpaceLength(bytes, end) > 0)) break;
  }
  return end;
}

/** Whether the ASCII `text` stands at `at`. */
export function hasTextAt(bytes: Uint8Array, at: number, text: string): boolean {
  for (let index = 0; index < text.length; index++) {
    if (bytes[at + index] !== text.charCodeAt(index)) return false;
  }
  return true;
}
