import type { RunCheck } from "@tallyproof/composite";
import { table } from "../terminal/table.js";
import { oneLine, paragraphs } from "../terminal/text.js";

const DIFFERENCES_SHOWN = 10;
const VALUE_WIDTH = 40;
const HEADINGS = { holds: "Match", differs: "Mismatch", "not-checked": "Not checked" };

/** How a published report compares with the recomputed one. */
export interface Comparison extends RunCheck {
  readonly file: string;
  readonly matches: boolean;
  readonly hint?: string | undefined;
}

function valueView(value: unknown): string {
  return value === null ? "-" : oneLine(JSON.stringify(value), VALUE_WIDTH);
}

/** The verdict on a published report, with the first differences. */
export function comparisonView({
  file,
  status,
  explanation,
  differences,
  hint,
}: Comparison): string {
  const rows = differences
    .slice(0, DIFFERENCES_SHOWN)
    .map(({ caseId = "(whole run)", field, recomputed, published }) => [
      oneLine(caseId, VALUE_WIDTH),
      field,
      valueView(recomputed),
      valueView(published),
    ]);
  return paragraphs(
    rows.length > 0 && table(["Case", "Field", "Recomputed", "Published"], rows),
    oneLine(`${HEADINGS[status]}: ${file}. ${explanation} ${hint ?? ""}`),
  );
}
