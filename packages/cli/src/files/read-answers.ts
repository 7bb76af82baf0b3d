import { decodeText, InputError, parseJson, parseJsonLines } from "@tallyproof/core";
import { isRecord } from "@tallyproof/core/internal";
import { parseLabelledAnswers } from "@tallyproof/ditto/internal";
import { type AnswerColumns, answerColumns } from "@tallyproof/study";
import { type CsvRecord, tableUnder } from "./csv-table.js";
import { readInput } from "./read-input.js";
import { isDittosLabel } from "./read-labels.js";

/** Also under a comment or a code fence, which the error about JSON then names. */
const STARTS_AS_JSON = /^(?:\s*(?:#|\/\/|```).*\r?\n)?\s*(?:[[{]|$)/;

/** The rows of a JSON value: a list, the one list in an object, an object of rows by id, or one row. */
function rowsIn(value: unknown): unknown[] {
  if (!isRecord(value)) return [value].flat();
  const members = Object.entries(value);
  const [list, another] = members.filter(
    ([, member]) => Array.isArray(member) && isRecord(member[0]),
  );
  if (list && !another) return rowsIn(list[1]);
  const byId = members.flatMap(([id, row]) => (isRecord(row) ? { id, ...row } : []));
  return byId.length === members.length && !("case" in value) ? byId : [value];
}

function jsonRows(text: string, path: string): unknown[] {
  const isLines = /^\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\S/.test(text);
  const rows = isLines
    ? parseJsonLines(text, path).map(({ value }) => value)
    : rowsIn(parseJson(text, path));
  if (!isDittosLabel(rows[0])) return rows;
  return parseLabelledAnswers(rows.map((row) => JSON.stringify(row)).join("\n"), path);
}

function csvRows(text: string, path: string, named: AnswerColumns): unknown[] {
  const isHeader = (cells: readonly string[]): boolean => {
    const headings = cells.map((cell) => cell.trim().replace(/^"|"$/g, ""));
    const found = Object.values(answerColumns(headings, named));
    return found.filter((heading) => headings.includes(heading)).length >= 2;
  };
  const table = tableUnder(isHeader, text, path);
  if (!table) {
    const mend = "Pass JSON, JSON Lines, or CSV under a header such as question,expected,answer";
    throw new InputError(
      "WRONG_FORMAT",
      `${path} is no file of answers. ${mend}, or name its columns with --column.`,
    );
  }
  const { headings, records } = table;
  const twice = Object.values(answerColumns(headings, named)).find(
    (heading) => headings.indexOf(heading) !== headings.lastIndexOf(heading),
  );
  if (twice !== undefined) {
    throw new InputError(
      "INVALID_CSV",
      `${path} has two columns called ${JSON.stringify(twice)}. Rename one.`,
    );
  }
  // Files that were joined repeat their header, and a note under the table fills one cell.
  const isRow = ({ cells }: CsvRecord): boolean =>
    cells.some((cell, at) => cell !== (headings[at] ?? "")) &&
    (cells.length > 1 || !/^(?:#|```)/.test(cells[0] ?? ""));
  return records.filter(isRow).map((record) => Object.fromEntries(table.cellsOf(record)));
}

/** Reads the rows of a CSV, JSON or JSON Lines file, whichever it holds. */
export async function readAnswers(path: string, named: AnswerColumns): Promise<unknown[]> {
  const text = decodeText(await readInput(path), { source: path, spreadsheet: true });
  return STARTS_AS_JSON.test(text) ? jsonRows(text, path) : csvRows(text, path, named);
}
