import type { AuditReport, Remark } from "@tallyproof/ledger";
import type { Verdict } from "../../engine/run-view.js";
import { counted } from "../../wording.js";

const countOf = ({ trusted }: AuditReport, kind: string): number =>
  trusted.find(({ code }) => code === kind)?.count ?? 0;

function failure(report: AuditReport, first: Remark): string {
  const { problems } = report;
  const accepted = report.checked.records + countOf(report, "checkpoint");
  if (problems.every(({ code }) => code === "MISSING_OBJECT")) {
    return `Files that its records name are missing. Open the ledger's whole folder. ${first.message}`;
  }
  // The records from a refused one on are not replayed, so a closed round can look open.
  const endsEarly = accepted > 0 && problems.some(({ index }) => index > accepted);
  const end = endsEarly ? ` This page shows only what precedes record ${accepted + 1}.` : "";
  const mend = first.code === "MISSING_OBJECT" ? " Open the ledger's whole folder." : "";
  return `Record ${first.index} is the first that differs. ${first.message}${mend}${end}`;
}

function sealedGap(report: AuditReport): string {
  const waits = (report.sealed ?? []).map(
    ({ name, sealedUntil, overdue }) =>
      `${name}, ${overdue ? "overdue since" : "due by"} ${sealedUntil}`,
  );
  return `${counted(countOf(report, "sealed-runs"), "sealed run")} before the owner's reveal (${waits.join("; ")})`;
}

/** An audit in brief. Private outcomes make it less than "holds", though nothing differs. */
export function auditVerdict(report: AuditReport): Verdict {
  const { problems, notChecked, notes, checked } = report;
  const [first] = problems;
  if (first) return { status: "differs", message: failure(report, first) };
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
    return { status: "unchecked", message };
  }
  const { scores, comparisons } = checked;
  const message = `This browser recomputed ${counted(scores, "run")}, ${counted(comparisons, "comparison")} and every weight.`;
  return { status: "holds", message };
}
