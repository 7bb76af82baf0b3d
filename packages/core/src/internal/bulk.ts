import { InputError } from "../errors.js";
import { decodeText } from "../text.js";

/** The most that the JSON of one run's evidence may weigh. */
export const MAX_EVIDENCE_WEIGHT = 4_000_000;

/** How many bytes the records of a run's cases may fill: 64 KiB each, from 2 to 128 MiB in all. */
export function transcriptRoom(cases: number): number {
  return Math.min(Math.max(cases, 32), 2048) * 65_536;
}

/** Just above the largest transcript. */
const MAX_EVIDENCE_MIB = 132;

// Past this many fields an object is a table, in which each entry can be a fault of its own.
const WIDE_OBJECT = 65_536;
const WIDE_FIELD_WEIGHT = 64;
const CONTAINER_WEIGHT = 2;

/**
 * What a JSON text would cost to parse and check, found without parsing it: about 1 for each value
 * and each field's name, and 2 more for each list or object. It stops counting past `limit`.
 */
export function jsonWeight(text: string, limit = Infinity): number {
  // How many fields each list or object has so far, the innermost last.
  const fields: number[] = [];
  let weight = 0;
  for (let at = 0; at < text.length && weight <= limit; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === ",") weight++;
    else if (char === "]" || char === "}") fields.pop();
    else if (char === "[" || char === "{") {
      fields.push(0);
      weight += CONTAINER_WEIGHT;
    } else if (char === ":") {
      const count = (fields.pop() ?? 0) + 1;
      fields.push(count);
      weight += count > WIDE_OBJECT ? WIDE_FIELD_WEIGHT : 1;
    }
  }
  return weight;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

/**
 * The text of a stranger's JSON, unless parsing it could fill the memory: `[{},{},…]` takes twenty
 * times its size.
 *
 * @throws {@link InputError} `TOO_LARGE` or `INVALID_ENCODING`.
 */
export function boundedText(
  input: string | Uint8Array,
  maxWeight: number,
  source: string,
  maxMib = MAX_EVIDENCE_MIB,
): string {
  const tooLarge = (problem: string): InputError =>
    new InputError("TOO_LARGE", `${source} ${problem}.`);
  if (input.length > maxMib << 20) throw tooLarge(`is over the limit of ${maxMib} MiB`);
  const text = decodeText(input, { source });
  if (jsonWeight(text, maxWeight) <= maxWeight) return text;
  throw tooLarge(`holds too many JSON values: the limit is about ${maxWeight}`);
}
