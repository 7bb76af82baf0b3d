import { InputError, messageOf } from "@tallyproof/core";
import { parse } from "csv-parse/sync";
import { columnOf, type Row } from "./columns.js";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_LINES_ABOVE_HEADER = 50;
const COMMENT_OR_FENCE = /^(#|```)/;
const SUMMARY_LABEL = /^((grand |sub)?totals?|sum|average|mean):?$/i;

/** Reads a table as spreadsheets save it, with any delimiter and any title above its header. */
export function csvRows(text: string, source: string, note: (message: string) => void): Row[] {
  const lines = text.split(/\r\n?|\n/);
  const { index, delimiter } = findHeader(lines, source);
  // Blank lines stand in for the title, so that line numbers stay the file's.
  const table = "\n".repeat(index) + lines.slice(index).join("\n");
  const [header, ...records] = recordsOf(table, delimiter, source);
  const headings = header?.cells ?? [];
  const scoreAt = headings.map(columnOf).indexOf("score");

  return records.flatMap(({ line, cells }) => {
    const isComment = COMMENT_OR_FENCE.test(cells[0] ?? "") && !/\d/.test(cells[scoreAt] ?? "");
    if (isComment || isHeader(cells)) return [];
    if (SUMMARY_LABEL.test(cells.find((cell) => cell !== "") ?? "")) {
      note(`${source}: line ${line} sums up the others, and is left out.`);
      return [];
    }
    if (cells.slice(headings.length).some((cell) => cell !== "")) {
      throw new InputError(
        "INVALID_CSV",
        `${source}: line ${line} has more cells than the header. Put quotes around a value that holds ${JSON.stringify(delimiter)}.`,
      );
    }
    return {
      place: `line ${line}`,
      cells: headings.map((heading, at) => [heading, cells[at]] as const),
    };
  });
}

function isHeader(cells: readonly string[]): boolean {
  const columns = cells.map(columnOf);
  return (
    columns.includes("score") &&
    columns.some((name) => name === "hotkey" || name === "uid" || name === "id")
  );
}

function findHeader(
  lines: readonly string[],
  source: string,
): { index: number; delimiter: string } {
  for (const [index, line] of lines.slice(0, MAX_LINES_ABOVE_HEADER).entries()) {
    const delimiter = DELIMITERS.find((candidate) => isHeader(line.split(candidate)));
    if (delimiter !== undefined) return { index, delimiter };
  }
  throw new InputError(
    "WRONG_FORMAT",
    `${source} is no list of scores. Pass JSON, or CSV under a header such as hotkey,score,firstSeen.`,
  );
}

function recordsOf(
  table: string,
  delimiter: string,
  source: string,
): { line: number; cells: string[] }[] {
  const records: { line: number; cells: string[] }[] = [];
  try {
    parse(table, {
      delimiter,
      // Trimming would take empty cells out from between tabs.
      trim: delimiter !== "\t",
      relax_column_count: true,
      relax_quotes: true,
      on_record(record, { lines }) {
        const cells = record.map((cell) => cell.trim());
        if (cells.some((cell) => cell !== "")) records.push({ line: lines, cells });
        return null;
      },
    });
  } catch (cause) {
    throw new InputError("INVALID_CSV", `${source} is not valid CSV: ${messageOf(cause)}.`, {
      cause,
    });
  }
  return records;
}
