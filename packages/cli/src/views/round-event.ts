import { parseTime } from "@tallyproof/core";
import { HOUR, messageOf } from "@tallyproof/core/internal";
import type { ChainSnapshot, RecordBody } from "@tallyproof/ledger";
import { shortId } from "@tallyproof/ledger/internal";
import type { RoundEvent } from "@tallyproof/validator";
import { oneLine, plural } from "../terminal/text.js";

const CAUSES = {
  deadline: "missed its deadline",
  conflict: "signed two scores",
  voided: "had its score voided",
} as const;

function opening(round: number, { block, practice }: ChainSnapshot): string {
  if (practice) return `Opened round ${round}, for practice.`;
  const opened = `Opened round ${round} at block ${block.number}.`;
  const hours = Math.floor((Date.now() * 1000 - parseTime(block.time)) / HOUR);
  if (hours < 1) return opened;
  return `${opened} Warning: the chain export is ${plural(hours, "hour")} old, and uids change hands.`;
}

function describe(event: RoundEvent, buildNetwork: boolean): string {
  switch (event.type) {
    case "opened":
      return opening(event.round, event.chain);
    case "build": {
      const warning = ". Warning: its seed is public, and --build-network lets the build fetch it.";
      return `Building ${event.submission.name}${event.afterSeed && buildNetwork ? warning : ""}`;
    }
    case "run": {
      const { submission, claim } = event.duty;
      return `${submission.name}, ${claim.stage}, ${shortId(claim.validator)}: ${event.score.toFixed(4)}`;
    }
    case "reassignment": {
      const { submission, stage, from, to, cause } = event;
      const next = to === null ? "No validator is left" : `${shortId(to)} takes over`;
      return `${submission.name}, ${stage}: ${shortId(from)} ${CAUSES[cause]}. ${next}.`;
    }
    case "fault":
      return `Could not run ${event.submission.name}: ${messageOf(event.error)}`;
  }
}

/** One line for something that happens in a round. */
export function roundEventView(event: RoundEvent, flags: { buildNetwork?: boolean }): string {
  return oneLine(describe(event, flags.buildNetwork ?? false));
}

/** One line for a seal or a clock that the keeper put right. */
export function timeMendedView({ type, block }: RecordBody<"reseal" | "clock">): string {
  return type === "reseal"
    ? `Block ${block.number} shows that the seal awaited the wrong block. Sealed again by rule.`
    : `The ledger's time had run ahead of the clock, and is set back as of block ${block.number}.`;
}
