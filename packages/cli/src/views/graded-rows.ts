import { groupBy } from "@tallyproof/core/internal";
import type { GradedRows, RowVerdict } from "@tallyproof/study";
import { facts, table } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";

const ROWS_SHOWN = 20;

function rowsView(title: string, verdicts: readonly RowVerdict[], all: boolean): string | false {
  const shown = all ? verdicts : verdicts.slice(0, ROWS_SHOWN);
  const rest = verdicts.length - shown.length;
  const rows = shown.map(({ id, score, reason, explanation }) => [
    oneLine(String(id), 40),
    score,
    reason,
    oneLine(explanation, 120),
  ]);
  const more = rest > 0 ? `\n… and ${rest} more. Pass --all or --json for every row.` : "";
  return rows.length > 0 && table([title, "Score", "Reason", "Why"], rows) + more;
}

function kindsView(verdicts: readonly RowVerdict[]): string | false {
  const kinds = [
    ...groupBy(
      verdicts.filter(({ kind }) => kind !== undefined),
      ({ kind = "" }) => kind,
    ),
  ];
  const rows = kinds.map(([kind, own]) => [
    kind,
    own.length,
    percent(own.filter(({ correct }) => correct).length / own.length),
  ]);
  return rows.length > 1 && table(["Kind", "Rows", "Correct"], rows);
}

function summaryView({
  ruleset,
  columns,
  total,
  graded,
  correct,
  accuracy,
  agreement,
  verdicts,
}: GradedRows): string {
  const share = (count: number, of: number): string =>
    `${count} of ${of}${of > 0 ? ` (${percent(count / of)})` : ""}`;
  const renamed = Object.entries(columns).filter(([column, heading]) => heading !== column);
  const doubted = verdicts.filter(({ caution }) => caution !== undefined);
  const [first] = doubted;
  const lines: (false | null | undefined | [string, string])[] = [
    ["Ruleset", ruleset.id],
    renamed.length > 0 && [
      "Columns",
      renamed.map(([column, heading]) => `${column} = ${heading}`).join(", "),
    ],
    graded < total && ["Not graded", plural(total - graded, "row")],
    first && [
      "In doubt",
      `${plural(doubted.length, "row")}, such as ${oneLine(String(first.id), 40)}: ${first.caution ?? ""}`,
    ],
    accuracy && [
      "Accuracy",
      `${share(correct, graded)}, 95% interval ${percent(accuracy.low)} to ${percent(accuracy.high)}`,
    ],
    agreement && ["Agrees with labels", share(agreement.agreed, agreement.total)],
    agreement && ["Wrong accepted", share(agreement.wrongAccepted, agreement.labelledWrong)],
    agreement && ["Right rejected", share(agreement.rightRejected, agreement.labelledRight)],
  ];
  return facts(lines.filter((line) => Array.isArray(line)));
}

/** The rows that deserve a look, or all of them, and then the totals. */
export function gradedRowsView(result: GradedRows, all: boolean): string {
  const { verdicts, agreement } = result;
  const graded = verdicts.filter(({ rule }) => rule !== undefined);
  const listed = agreement
    ? rowsView(
        "Against its label",
        graded.filter(({ label, correct }) => label === !correct),
        false,
      )
    : rowsView(
        "Missed",
        graded.filter(({ correct }) => !correct),
        false,
      );
  return paragraphs(
    all ? rowsView("Row", graded, true) : listed,
    rowsView(
      "Not graded",
      verdicts.filter(({ rule }) => rule === undefined),
      all,
    ),
    kindsView(verdicts),
    summaryView(result),
  );
}
