import { decodeText, InputError, parseJson, parseJsonLines } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";

/** One object of a file, and what to call it in an error. */
export interface Row {
  readonly value: unknown;
  readonly source: string;
}

/** Reads JSON Lines, a JSON list, one JSON object, or an object of objects keyed by instance id. */
export function readRows(input: string | Uint8Array, source: string): Row[] {
  const text = decodeText(input, { source }).trim();
  // In one JSON value, no line that closes an object is followed by one that opens another.
  if (text.startsWith("{") && /\}[ \t]*[\r\n]\s*\{/.test(text)) {
    return parseJsonLines(input, source).map(({ line, value }) => ({
      value,
      source: `${source} line ${line}`,
    }));
  }
  const rows = rowsOf(parseJson(text, source), source);
  if (rows.length === 0) throw new InputError("EMPTY_INPUT", `${source} holds no rows.`);
  return rows;
}

function rowsOf(whole: unknown, source: string): Row[] {
  if (Array.isArray(whole)) {
    return whole.map((value: unknown, index) => ({ value, source: `${source} row ${index + 1}` }));
  }
  if (!isRecord(whole) || !Object.values(whole).every(isRecord)) return [{ value: whole, source }];
  return Object.entries(whole).map(([id, row]) => ({
    value: { instance_id: id, ...(row as object) },
    source: `${source} row ${JSON.stringify(id)}`,
  }));
}

/** Refuses a second row for one instance, since either choice would drop the other unseen. */
export function checkNewId(seen: { has(id: string): boolean }, id: string, source: string): void {
  if (!seen.has(id)) return;
  const message = `${source}: instance_id ${JSON.stringify(id)} has an earlier row too. Keep one.`;
  throw new InputError("DUPLICATE_ID", message);
}
