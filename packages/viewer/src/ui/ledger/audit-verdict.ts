import type { AuditReport, Remark } from "@tallyproof/ledger";
import type { Board } from "../../engine/board.js";
import type { Verdict } from "../../engine/run-view.js";
import { counted, minute } from "../../wording.js";

const PARTLY = "Partly checked";

const countOf = ({ trusted }: AuditReport, kind: string): number =>
  trusted.find(({ code }) => code === kind)?.count ?? 0;

/** Whose run a remark is about, by the names that people know. */
export function whoseRun({ index, scoreId }: Remark, board: Board | undefined): string {
  for (const { name, runs } of board?.summary?.submissions ?? []) {
    const run = runs.find(({ score }) => score && (score.id === scoreId || score.index === index));
    if (run) return ` It is a run of ${name}, signed by validator ${run.validator}.`;
  }
  return "";
}

function failure(report: AuditReport, first: Remark, board: Board | undefined): string {
  const { problems } = report;
  const accepted = report.checked.records + countOf(report, "checkpoint");
  if (problems.every(({ code }) => code === "MISSING_OBJECT")) {
    return `Files that its records name are missing. Open the ledger's whole folder. ${first.message}`;
  }
  // The records from a refused one on are not replayed, so a closed round can look open.
  const endsEarly = accepted > 0 && problems.some(({ index }) => index > accepted);
  const end = endsEarly ? ` This page shows only what precedes record ${accepted + 1}.` : "";
  const mend = first.code === "MISSING_OBJECT" ? " Open the ledger's whole folder." : "";
  return `Record ${first.index} is the first that differs.${whoseRun(first, board)}${end} ${first.message}${mend}`;
}

function sealedGap(report: AuditReport): string {
  const waits = (report.sealed ?? []).map(
    ({ name, sealedUntil, overdue }) =>
      `${name}, ${overdue ? "overdue in this copy of the ledger since" : "due by"} ${minute(sealedUntil)}`,
  );
  const runs = countOf(report, "sealed-runs");
  return `${runs > 0 ? counted(runs, "sealed run") : "the coming runs"} before the owner's reveal (${waits.join("; ")})`;
}

/** A ledger's verdict, with its heading. */
export interface AuditVerdict extends Verdict {
  readonly title: string;
}

/** An audit in brief, with the file that it was of. It holds only if no other ledger came with it. */
export function auditVerdict(report: AuditReport, board?: Board): AuditVerdict {
  const verdict = verdictOn(report, board);
  if (board?.file === undefined) return verdict;
  const { file, otherFiles } = board;
  const others = otherFiles.length > 0 ? `, and not ${otherFiles.join(" or ")}` : "";
  const message = `Checked ${file}${others}. ${verdict.message}`;
  const isPartial = others !== "" && verdict.status === "holds";
  return isPartial ? { status: "unchecked", title: PARTLY, message } : { ...verdict, message };
}

function partialTitle({ sealed }: AuditReport): string {
  if (!sealed) return PARTLY;
  return sealed.some(({ overdue }) => overdue) ? "Sealed, and the reveal is overdue" : "Sealed";
}

/** Private outcomes make it less than "holds", though nothing differs. */
function verdictOn(report: AuditReport, board: Board | undefined): AuditVerdict {
  const { problems, notChecked, notes, checked } = report;
  const [first] = problems;
  if (first) {
    const message = failure(report, first, board);
    return { status: "differs", title: "The ledger does not hold", message };
  }
  const torn = notes.find(({ code }) => code === "TORN_LINE");
  const hidden = countOf(report, "hidden-outcomes");
  const skipped = countOf(report, "checkpoint");
  const gaps = [
    ...(skipped > 0 ? [`${counted(skipped, "record")} up to the keeper's checkpoint`] : []),
    ...(notChecked.length > 0
      ? [`${counted(notChecked.length, "record")} under rules that it lacks`]
      : []),
    ...(hidden > 0 ? [`${counted(hidden, "run")} with private outcomes`] : []),
    ...(report.sealed ? [sealedGap(report)] : []),
    ...(torn ? [`record ${torn.index}, where the file is cut off`] : []),
  ];
  if (gaps.length > 0) {
    const message = `Nothing differs, but this page cannot recompute ${gaps.join(", or ")}.`;
    return { status: "unchecked", title: partialTitle(report), message };
  }
  const { scores, comparisons } = checked;
  const message = `This browser recomputed ${counted(scores, "run")}, ${counted(comparisons, "comparison")} and every weight.`;
  return { status: "holds", title: "The ledger holds", message };
}
