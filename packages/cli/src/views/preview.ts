import type { LedgerSummary } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import { table } from "../terminal/table.js";
import { paragraphs, percent } from "../terminal/text.js";
import { warningView } from "./weighing.js";

/** What each submission is paid now, beside what a proposed policy would pay it. */
export function previewView(
  current: LedgerSummary,
  proposed: LedgerSummary,
  comparable: boolean,
): string {
  const now = new Map(current.submissions.map(({ id, weight }) => [id, weight]));
  const rows = proposed.submissions
    .map((submission) => ({ ...submission, before: now.get(submission.id) ?? 0 }))
    .filter(({ weight, before }) => weight > 0 || before > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(({ name, id, before, weight, reason }) => [
      name,
      shortId(id),
      percent(before),
      percent(weight),
      reason,
    ]);
  const [burnedNow = 0, burned = 0] = [current, proposed].map(
    ({ weighing }) => weighing.burn?.weight,
  );
  if (burnedNow + burned > 0) rows.push(["(burned)", "", percent(burnedNow), percent(burned), ""]);
  return paragraphs(
    "A preview on the scores and originality findings that the ledger holds. Nothing is written.",
    rows.length > 0
      ? table(["submission", "id", "now", "proposed", "outcome"], rows)
      : "Nobody is paid now, and nobody would be.",
    ...proposed.weighing.warnings.map(warningView),
    !comparable &&
      "The policy also changes how scores are made. It would take effect once every submission that is paid now has been scored again, and those scores cannot be foreseen.",
  );
}
