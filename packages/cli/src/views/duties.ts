import { formatTime } from "@tallyproof/core";
import { type LedgerState, openDuties } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import { table } from "../terminal/table.js";

/** A run that a validator owes. */
export interface DutyRow {
  readonly validator: string;
  readonly submission: string;
  readonly name: string;
  readonly stage: string;
  readonly deadline: string;
}

/** What the open round is waiting for. */
export function dutyRows(state: LedgerState): DutyRow[] {
  return openDuties(state).map(({ claim, submission, deadline }) => ({
    validator: claim.validator,
    submission: submission.id,
    name: submission.name,
    stage: claim.stage,
    deadline: formatTime(deadline),
  }));
}

/** The duties as a table. */
export function dutiesView(duties: readonly DutyRow[]): string {
  return table(
    ["waiting for", "submission", "stage", "deadline"],
    duties.map(({ validator, submission, name, stage, deadline }) => [
      validator,
      `${name} (${shortId(submission)})`,
      stage,
      deadline.replace(/\.\d+/, ""),
    ]),
  );
}
