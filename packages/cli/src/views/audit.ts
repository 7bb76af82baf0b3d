import { groupBy } from "@tallyproof/core/internal";
import type { AuditReport, Correction, Remark } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import { facts } from "../terminal/table.js";
import { oneLine, paragraphs, percent, plural } from "../terminal/text.js";

const MAX_REMARKS_SHOWN = 10;
const MAX_INDEXES_SHOWN = 20;

function section(
  title: string,
  lines: readonly string[],
  limit = MAX_REMARKS_SHOWN,
): string | false {
  const more = lines.length > limit ? [`and ${lines.length - limit} more, which --json lists`] : [];
  const shown = [...lines.slice(0, limit), ...more].map((line) => `  ${oneLine(line)}`);
  return lines.length > 0 && [title, ...shown].join("\n");
}

/** Remarks that say the same share one line. */
function linesOf(remarks: readonly Remark[]): string[] {
  return [...groupBy(remarks, ({ message }) => message)].map(([message, same]) => {
    const indexes = same.slice(0, MAX_INDEXES_SHOWN).map(({ index }) => index);
    const more = same.length > indexes.length ? ", …" : "";
    return `${same.length > 1 ? "Records" : "Record"} ${indexes.join(", ")}${more}: ${message}`;
  });
}

function headline({ verdict, problems, notChecked, checked, sealed = [] }: AuditReport): string {
  const [first] = problems;
  if (first) return `FAILED. Record ${first.index} is the first that differs.`;
  if (verdict === "incomplete") {
    return `INCOMPLETE. Nothing differs, but ${plural(notChecked.length, "record")} could not be checked.`;
  }
  if (verdict === "sealed") {
    const due = sealed.map(
      ({ name, sealedUntil, overdue }) =>
        `${name} ${overdue ? "WAS DUE" : "is due"} by ${sealedUntil}`,
    );
    return `SEALED. Nothing differs, but the public cannot recompute every score before the owner's reveal: ${due.join("; ")}.`;
  }
  const { records, rounds, scores, comparisons } = checked;
  return `VERIFIED. ${plural(records, "record")} in ${plural(rounds, "round")}, with ${plural(scores, "score")} and ${plural(comparisons, "comparison")} recomputed.`;
}

/** An audit's verdict, with all that it could not check. */
export function auditView(report: AuditReport): string {
  const trusted = report.trusted.map(({ message, count }) => `${message} (${count})`);
  return paragraphs(
    headline(report),
    section("Problems", linesOf(report.problems)),
    section("Not checked", linesOf(report.notChecked)),
    section("Notes", linesOf(report.notes)),
    section("Taken on trust", trusted, Infinity),
  );
}

/** One miner's recorded weight beside the corrected one. */
export function correctionView({
  round,
  hotkey,
  recorded,
  corrected,
  awaitingScores,
}: Correction): string {
  return paragraphs(
    facts([
      ["Miner", hotkey],
      ["Round", round],
      ["Recorded weight", percent(recorded)],
      ["Corrected weight", percent(corrected)],
    ]),
    awaitingScores.length > 0 &&
      `This may still change: ${awaitingScores.map(shortId).join(", ")} was reinstated and has no score yet.`,
  );
}
