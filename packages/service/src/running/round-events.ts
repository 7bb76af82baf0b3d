import { messageOf } from "@tallyproof/core/internal";
import { shortId } from "@tallyproof/ledger/internal";
import type { RoundEvent } from "@tallyproof/validator";
import { codeOf, type Monitor } from "./monitor.js";

export function logRoundEvent(monitor: Monitor, event: RoundEvent): void {
  if (event.type === "opened") {
    const { round, chain } = event;
    monitor.log("info", "round-opened", `Round ${round} is open.`, {
      round,
      block: chain.block.number,
    });
  } else if (event.type === "run") {
    const { round, submission, stage, validator } = event.duty.claim;
    const message = `Submission ${shortId(submission)} scored ${event.score} in ${stage}.`;
    monitor.log("info", "scored", message, { round, submission, stage, validator });
  } else if (event.type === "fault") {
    const fields = { submission: event.submission.id, code: codeOf(event.error) };
    monitor.log("error", "run-failed", messageOf(event.error), fields);
  } else if (event.type === "reassignment") {
    const { from, to, cause, submission } = event;
    const message = `Validator ${shortId(from)} loses a duty (${cause}).`;
    monitor.log("warn", "reassigned", message, { submission: submission.id, from, to });
  } else {
    event.type satisfies "build";
    const { id } = event.submission;
    monitor.log("info", "building", `Building submission ${shortId(id)}.`, { submission: id });
  }
}
