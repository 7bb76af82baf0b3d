import type { AuditReport, Remark } from "@tallyproof/ledger";
import type { Verdict } from "../../engine/run-view.js";
import { counted } from "../../wording.js";

function failure({ problems, checked }: AuditReport, first: Remark): string {
  if (problems.every(({ code }) => code === "MISSING_OBJECT")) {
    return `Files that its records name are missing. Open the ledger's whole folder. ${first.message}`;
  }
  // The records from a refused one on are not replayed, so a closed round can look open.
  const endsEarly = checked.records > 0 && problems.some(({ index }) => index > checked.records);
  const end = endsEarly ? ` This page shows only what precedes record ${checked.records + 1}.` : "";
  const mend = first.code === "MISSING_OBJECT" ? " Open the ledger's whole folder." : "";
  return `Record ${first.index} is the first that differs. ${first.message}${mend}${end}`;
}

/** An audit in brief. Private outcomes make it less than "holds", though nothing differs. */
export function auditVerdict(report: AuditReport): Verdict {
  const { problems, notChecked, notes, checked, trusted } = report;
  const [first] = problems;
  if (first) return { status: "differs", message: failure(report, first) };
  const torn = notes.find(({ code }) => code === "TORN_LINE");
  const hidden = trusted.find(({ code }) => code === "hidden-outcomes")?.count ?? 0;
  const gaps = [
    ...(notChecked.length > 0
      ? [`${counted(notChecked.length, "record")} under rules that it lacks`]
      : []),
    ...(hidden > 0 ? [`${counted(hidden, "run")} with private outcomes`] : []),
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
