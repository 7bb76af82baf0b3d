import type { EpochResult, IgnoredWeights } from "@tallyproof/consensus";
import { table } from "../terminal/table.js";
import { paragraphs, percent, plural } from "../terminal/text.js";

const U16_MAX = 65_535;
const RAO_DIGITS = 9;
const UIDS_LISTED = 10;

/** Who earned what in the last epoch, and over all of them. */
export function yumaView(epochs: readonly EpochResult[], totalEmission: readonly string[]): string {
  const last = epochs.at(-1);
  if (!last) return "";
  const { stakeWeight, validatorTrust, dividends, consensus, incentive, emission } = last;
  const shares = [stakeWeight, validatorTrust, dividends, consensus, incentive];
  const amounts = epochs.length > 1 ? [emission, totalEmission] : [emission];
  const shown = [...emission.keys()].filter(
    (uid) => totalEmission[uid] !== "0" || shares.some((share) => share[uid] !== 0),
  );
  const rows = shown.map((uid) => [
    uid,
    ...shares.map((share) => (share[uid] ? percent(share[uid] / U16_MAX) : "-")),
    ...amounts.map((amount) => tokens(amount[uid] ?? "0")),
  ]);
  const header = ["uid", "stake", "trust", "dividends", "consensus", "incentive", "tokens"];
  const hidden = emission.length - shown.length;
  return paragraphs(
    epochs.length > 1 && `The last of ${epochs.length} epochs:`,
    table(epochs.length > 1 ? [...header, "in all epochs"] : header, rows),
    hidden > 0 && `Not shown: ${plural(hidden, "uid")} with nothing in any column.`,
    [...notesOn(last), ...last.ignoredWeights.map(ignoredView)].join("\n"),
  );
}

/** Why columns are empty, which the table alone does not tell. */
function notesOn({ active, validatorPermit, incentive }: EpochResult): string[] {
  const inactive = [...active.keys()].filter((uid) => validatorPermit[uid] && !active[uid]);
  const notes: string[] = [];
  if (inactive.length > 0) {
    notes.push(`Inactive validators (lastUpdate is too old): ${inactive.join(", ")}.`);
  }
  if (incentive.every((share) => share === 0)) {
    notes.push("No miner has a consensus, so the emission goes by stake.");
  }
  return notes;
}

function tokens(rao: string): string {
  const digits = rao.padStart(RAO_DIGITS + 1, "0");
  return `${digits.slice(0, -RAO_DIGITS)}.${digits.slice(-RAO_DIGITS)}`;
}

function ignoredView({ validator, uids, reason }: IgnoredWeights): string {
  const targets = uids.length > UIDS_LISTED ? plural(uids.length, "uid") : uids.join(", ");
  return `Ignored: the weights of uid ${validator} on ${targets} (${reason}).`;
}
