import type { AuditReport } from "@tallyproof/ledger";
import type { Verdict } from "../../engine/run-view.js";
import { counted } from "../../wording.js";

/** An audit in one sentence. Private outcomes make it less than "holds", though nothing differs. */
export function auditVerdict({ problems, notChecked, checked, trusted }: AuditReport): Verdict {
  const [first] = problems;
  if (first) {
    const mend = first.code === "MISSING_OBJECT" ? " Open the ledger's whole folder." : "";
    const message = `Record ${first.index} is the first that differs. ${first.message}${mend}`;
    return { status: "differs", message };
  }
  const hidden = trusted.find(({ code }) => code === "hidden-outcomes")?.count ?? 0;
  const gaps = [
    ...(notChecked.length > 0
      ? [`${counted(notChecked.length, "record")} under rules that it lacks`]
      : []),
    ...(hidden > 0 ? [`${counted(hidden, "run")} with private outcomes`] : []),
  ];
  if (gaps.length > 0) {
    const message = `Nothing differs, but this page cannot recompute ${gaps.join(", or ")}.`;
    return { status: "unchecked", message };
  }
  const { scores, comparisons } = checked;
  const message = `This browser recomputed ${counted(scores, "run")}, ${counted(comparisons, "comparison")} and every weight.`;
  return { status: "holds", message };
}
