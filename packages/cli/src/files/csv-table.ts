import { InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { parse } from "csv-parse/sync";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_LINES_ABOVE_HEADER = 50;

/** A line of a table that is not blank. */
export interface CsvRecord {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface CsvTable {
  readonly headings: readonly string[];
  readonly records: readonly CsvRecord[];
  /** A record's cells by heading. Throws `INVALID_CSV` if it has more than the header. */
  cellsOf(record: CsvRecord): (readonly [heading: string, value: string | undefined])[];
}

/** Reads a table as spreadsheets save it, with any delimiter and any title above its header. */
export function tableUnder(
  isHeader: (cells: readonly string[]) => boolean,
  text: string,
  source: string,
): CsvTable | undefined {
  const lines = text.split(/\r\n?|\n/);
  for (const [index, line] of lines.slice(0, MAX_LINES_ABOVE_HEADER).entries()) {
    const delimiter = DELIMITERS.find((candidate) => isHeader(line.split(candidate)));
    if (delimiter === undefined) continue;
    // Blank lines stand in for the title, so that line numbers stay the file's.
    return tableOf("\n".repeat(index) + lines.slice(index).join("\n"), delimiter, source);
  }
  return undefined;
}

function tableOf(text: string, delimiter: string, source: string): CsvTable {
  const [header, ...records] = recordsOf(text, delimiter, source);
  const headings = header?.cells ?? [];
  return {
    headings,
    records,
    cellsOf({ line, cells }) {
      if (cells.slice(headings.length).some((cell) => cell !== "")) {
        throw new InputError(
          "INVALID_CSV",
          `${source}: line ${line} has more cells than the header. Put quotes around a value that holds ${JSON.stringify(delimiter)}.`,
        );
      }
      return headings.map((heading, at) => [heading, cells[at]] as const);
    },
  };
}

function recordsOf(table: string, delimiter: string, source: string): CsvRecord[] {
  const records: CsvRecord[] = [];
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
