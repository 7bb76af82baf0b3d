import type { Difference } from "@tallyproof/composite";
import { table } from "../terminal/table.js";
import { oneLine, paragraphs, plural } from "../terminal/text.js";

const DIFFERENCES_SHOWN = 10;
const VALUE_WIDTH = 40;

/** How a published report compares with the recomputed one. */
export interface Comparison {
  readonly file: string;
  readonly matches: boolean;
  readonly differences: readonly Difference[];
  readonly hint?: string | undefined;
}

function valueView(value: unknown): string {
  return value === null ? "-" : oneLine(JSON.stringify(value), VALUE_WIDTH);
}

/** The verdict on a published report, with the first differences. */
export function comparisonView({ file, differences, hint }: Comparison): string {
  const [first] = differences;
  if (!first) return oneLine(`Match: ${file} equals the recomputed report.`);
  const rows = differences
    .slice(0, DIFFERENCES_SHOWN)
    .map(({ caseId = "(whole run)", field, recomputed, published }) => [
      oneLine(caseId, VALUE_WIDTH),
      field,
      valueView(recomputed),
      valueView(published),
    ]);
  const where =
    first.caseId === undefined
      ? "Every case agrees"
      : `The first case that differs is ${first.caseId}`;
  const verdict = `Mismatch: ${file} differs in ${plural(differences.length, "field")}. ${where}.`;
  return paragraphs(
    table(["Case", "Field", "Recomputed", "Published"], rows),
    oneLine(`${verdict} ${hint ?? ""}`),
  );
}
