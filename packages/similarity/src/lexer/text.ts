import * as B from "./bytes.js";
import { hashCaseless } from "./spans.js";
import { STARTS_STATEMENT, type Tokens } from "./tokens.js";

const CLAUSE_ENDS = [B.DOT, B.COMMA, B.COLON, B.SEMICOLON, B.OPEN_BRACE, B.CLOSE_BRACE];

/**
 * Appends the words of prose, data or an unknown language. Here the words are the content, so each
 * is its own shape; were they forgotten like names, all prose would look alike.
 */
export function lexText(bytes: Uint8Array, tokens: Tokens): void {
  let flags = STARTS_STATEMENT;
  for (let at = 0; at < bytes.length;) {
    const end = B.wordEnd(bytes, at);
    if (end > at) {
      tokens.push(hashCaseless(bytes, at, end), 0, flags, at);
      flags = 0;
      at = end;
      continue;
    }
    const byte = bytes[at] ?? 0;
    if (B.isBinaryByte(byte)) tokens.markBinary();
    if (CLAUSE_ENDS.includes(byte)) flags = STARTS_STATEMENT;
    at += byte < 0x80 ? 1 : B.wideSpaceLength(bytes, at);
  }
}
