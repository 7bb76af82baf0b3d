import { InputError } from "@tallyproof/core";
import { tableUnder } from "../files/csv-table.js";
import { columnOf, type Row } from "./columns.js";

const COMMENT_OR_FENCE = /^(#|```)/;
const SUMMARY_LABEL = /^((grand |sub)?totals?|sum|average|mean):?$/i;

/** Reads a table of scores, leaving out its comments and totals. */
export function csvRows(text: string, source: string, note: (message: string) => void): Row[] {
  const table = tableUnder(isHeader, text, source);
  if (!table) {
    throw new InputError(
      "WRONG_FORMAT",
      `${source} is no list of scores. Pass JSON, or CSV under a header such as hotkey,score,firstSeen.`,
    );
  }
  const scoreAt = table.headings.map(columnOf).indexOf("score");

  return table.records.flatMap(({ line, cells }) => {
    const isComment = COMMENT_OR_FENCE.test(cells[0] ?? "") && !/\d/.test(cells[scoreAt] ?? "");
    if (isComment || isHeader(cells)) return [];
    if (SUMMARY_LABEL.test(cells.find((cell) => cell !== "") ?? "")) {
      note(`${source}: line ${line} sums up the others, and is left out.`);
      return [];
    }
    return { place: `line ${line}`, cells: table.cellsOf({ line, cells }) };
  });
}

function isHeader(cells: readonly string[]): boolean {
  const columns = cells.map(columnOf);
  return (
    columns.includes("score") &&
    columns.some((name) => name === "hotkey" || name === "uid" || name === "id")
  );
}
