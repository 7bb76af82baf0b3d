import { formatTime, InputError, validate } from "@tallyproof/core";
import type { Entry } from "@tallyproof/incentive";
import { entrySchema } from "@tallyproof/incentive/internal";
import { countIn, numberIn, timeIn } from "./cells.js";
import { type Column, columnOf, type Row } from "./columns.js";

type Fields = Partial<Record<Column, unknown>>;

interface Reader {
  readonly read: (text: string) => unknown;
  readonly mend: string;
}

const NUMBER: Reader = { read: numberIn, mend: "Write a number, like 0.75" };
const COUNT: Reader = { read: countIn, mend: "Write a whole number" };
const TIME: Reader = { read: timeIn, mend: "Write the year first, like 2026-07-13 09:30" };
const READERS: Partial<Record<Column, Reader>> = {
  score: NUMBER,
  error: NUMBER,
  spread: NUMBER,
  confirmedScore: NUMBER,
  cost: NUMBER,
  reward: NUMBER,
  similarity: NUMBER,
  cases: COUNT,
  version: COUNT,
  firstSeen: TIME,
  scoredAt: TIME,
  size: { read: (text) => text.toLowerCase(), mend: "" },
  identities: { read: (text) => text.split(/\s+/), mend: "" },
};
const NAMES: readonly Column[] = ["id", "hotkey", "uid", "owner", "duplicateOf", "challenge"];
// What spreadsheets and databases write for an empty cell.
const BLANK = /^(|-|n\/?a|#n\/a|null|none|false)$/i;

/** Makes entries of a list's rows. Only a miner and a score are needed. */
export function entriesFromRows(
  rows: readonly Row[],
  source: string,
  note: (message: string) => void,
): Entry[] {
  const headings = new Set(rows.flatMap(({ cells }) => cells.map(([heading]) => heading)));
  const columns = new Map([...headings].map((heading) => [heading, columnOf(heading)]));
  const unread = [...headings].filter((heading) => heading !== "" && !columns.get(heading));
  if (unread.length > 0) note(`${source}: not read: ${unread.join(", ")}.`);

  const parsed = rows.map((row) => {
    const place = `${source} ${row.place}`;
    return { place, fields: fieldsOf(row, columns, place) };
  });
  const untimed = parsed.every(({ fields }) => (fields.firstSeen ?? fields.scoredAt) === undefined);
  if (untimed && rows.length > 1) {
    note(
      `${source} has no firstSeen, so the order of arrival is that of its rows, or best first for a map.`,
    );
  }

  const schema = entrySchema();
  const counts = new Map<unknown, number>();
  return parsed.map(({ place, fields }, index) => {
    const hotkey = fields.hotkey ?? fields.uid ?? (hasMiners(columns) ? undefined : fields.id);
    const count = (counts.get(hotkey) ?? 0) + 1;
    counts.set(hotkey, count);
    const id = typeof hotkey === "string" ? hotkey + (count > 1 ? `#${count}` : "") : place;
    const firstSeen = untimed ? formatTime(index) : fields.scoredAt;
    return validate(schema, { id, firstSeen, ...fields, hotkey }, place);
  });
}

function hasMiners(columns: ReadonlyMap<string, Column | undefined>): boolean {
  return [...columns.values()].some((column) => column === "hotkey" || column === "uid");
}

function fieldsOf(
  row: Row,
  columns: ReadonlyMap<string, Column | undefined>,
  place: string,
): Fields {
  const fields: Fields = {};
  for (const [heading, value] of row.cells) {
    const column = columns.get(heading);
    if (!column || value === undefined || value === null) continue;
    if (typeof value === "string" && BLANK.test(value.trim())) continue;
    if (column in fields) {
      const problem = `gives ${column} twice, the second time as ${JSON.stringify(heading)}`;
      throw new InputError("INVALID_FIELD", `${place} ${problem}. Remove or rename one.`);
    }
    fields[column] = valueOf(column, value, place);
  }
  return fields;
}

function valueOf(column: Column, value: unknown, place: string): unknown {
  if (typeof value === "number" && NAMES.includes(column)) return String(value);
  const reader = READERS[column];
  if (typeof value !== "string" || !reader) return value;
  const read = reader.read(value.normalize("NFKC").trim());
  if (read !== undefined) return read;
  throw new InputError(
    "INVALID_FIELD",
    `${place}: ${column} is ${JSON.stringify(value)}. ${reader.mend}.`,
  );
}
