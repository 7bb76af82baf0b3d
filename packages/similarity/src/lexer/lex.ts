import { decodeText, encodeText } from "@tallyproof/core";
import { CARRIAGE_RETURN, LINE_FEED } from "./bytes.js";
import { lexCode, type StringListener } from "./code.js";
import type { Language } from "./languages.js";
import { simplify } from "./simplify.js";
import { lexText } from "./text.js";
import type { Tokens } from "./tokens.js";

/** Replaces the content of `tokens` with those of one file, given as {@link cleanBytes}. */
export function lex(
  bytes: Uint8Array,
  language: Language,
  tokens: Tokens,
  listener?: StringListener,
): void {
  tokens.startFile(bytes.length);
  if (language === "text") lexText(bytes, tokens);
  else lexCode(bytes, language, tokens, listener);
  tokens.endFile();
  if (language !== "text") simplify(tokens, language);
}

/** A file's content however it was saved: UTF-8 with no byte order mark, and LF line ends. */
export function cleanBytes(saved: Uint8Array): Uint8Array {
  const [first, second, third] = saved;
  const isUtf16 = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  const markLength = first === 0xef && second === 0xbb && third === 0xbf ? 3 : 0;
  // A plain view, so that the lexer never has to tell a Node Buffer from a Uint8Array.
  const bytes = isUtf16
    ? encodeText(decodeText(saved, { lossy: true }))
    : new Uint8Array(saved.buffer, saved.byteOffset + markLength, saved.length - markLength);
  return bytes.includes(CARRIAGE_RETURN) ? withLineFeeds(bytes) : bytes;
}

function withLineFeeds(bytes: Uint8Array): Uint8Array {
  const clean = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    if (byte !== CARRIAGE_RETURN) clean[length++] = byte;
    else if (bytes[at + 1] !== LINE_FEED) clean[length++] = LINE_FEED;
  }
  return clean.subarray(0, length);
}
