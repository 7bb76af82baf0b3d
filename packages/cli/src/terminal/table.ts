import { oneLine } from "./text.js";

type Cell = string | number;

const FIGURE = /^[-+±×$]? ?\d[\d.,]*( ?± ?[\d.]+)?(%|×| m?s)?$/;

/** Lays rows out under a header. Columns of figures are aligned right. */
export function table(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const body = rows.map((row) => row.map((cell) => oneLine(String(cell))));
  const columns = header.map((title, index) => {
    const cells = body.map((row) => row[index] ?? "");
    const filled = cells.filter((cell) => cell !== "" && cell !== "-");
    return {
      width: cells.reduce((widest, cell) => Math.max(widest, cell.length), title.length),
      right: filled.length > 0 && filled.every((cell) => FIGURE.test(cell)),
    };
  });
  const line = (row: readonly string[]): string =>
    columns
      .map(({ width, right }, index) => (row[index] ?? "")[right ? "padStart" : "padEnd"](width))
      .join("  ")
      .trimEnd();
  return [header, columns.map(({ width }) => "─".repeat(width)), ...body].map(line).join("\n");
}

/** Lays out labels with their values, one pair a line. */
export function facts(pairs: readonly (readonly [label: string, value: Cell])[]): string {
  const width = Math.max(...pairs.map(([label]) => label.length));
  return pairs
    .map(([label, value]) => `${label.padEnd(width)}  ${oneLine(String(value))}`.trimEnd())
    .join("\n");
}
