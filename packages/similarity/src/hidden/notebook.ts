// A notebook is scanned rather than parsed: a parser drops a repeated key, and gives up on depth
// or damage at a point that differs between engines.
import { decodeText } from "@tallyproof/core";
import { COLON, LINE_FEED, OPEN_BRACE, SPACE } from "../lexer/bytes.js";
import { joinBytes, type Piece } from "./piece.js";
import { scanQuotes, unescape } from "./strings.js";

const LONGEST_KEY = 16;

function afterBlanks(bytes: Uint8Array, from: number): number | undefined {
  let at = from;
  while ((bytes[at] ?? Infinity) <= SPACE) at++;
  return bytes[at];
}

/** A Jupyter notebook's code and its other cells, and the file with both blanked out. */
export function openNotebook(
  bytes: Uint8Array,
): { readonly cells: Piece[]; readonly rest: Uint8Array } | undefined {
  if (afterBlanks(bytes, 0) !== OPEN_BRACE) return undefined;
  const [rest, sources] = [bytes.slice(), new Uint8Array(bytes.length)];
  const starts: number[] = [];
  const types: string[] = [];
  let [key, extension, length] = ["", ".py", 0];
  const isSource = (): boolean => key === "source" || key === "input";
  const string = (start: number, end: number): void => {
    const word = (): string =>
      decodeText(bytes.subarray(start, Math.min(end, start + LONGEST_KEY)), { lossy: true });
    if (afterBlanks(bytes, end + 1) === COLON) {
      if (isSource()) sources[length++] = LINE_FEED;
      key = word();
      if (isSource()) starts.push(length);
    } else if (isSource()) {
      length = unescape(bytes, { start, end, escapes: true }, sources, length);
      rest.fill(SPACE, start, end);
    } else if (key === "cell_type") types.push(word());
    else if (key === "file_extension") extension = word();
  };
  scanQuotes(bytes, { string });
  if (types.length === 0 || starts.length === 0) return undefined;
  const cellsOf = (name: string, wantsCode: boolean): Piece => {
    const texts = starts
      .map((start, index) => sources.subarray(start, starts[index + 1] ?? length))
      .filter(
        (_, index) => (types.length !== starts.length || types[index] === "code") === wantsCode,
      );
    const joined = joinBytes(texts);
    return { name, bytes: joined, stored: joined.length };
  };
  return { cells: [cellsOf(`code${extension}`, true), cellsOf("notes", false)], rest };
}
