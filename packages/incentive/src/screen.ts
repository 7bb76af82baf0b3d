import { checkNumber } from "@tallyproof/core";
import { type Entry, highestVersionOf, ownerOf, versionOf } from "./entry.js";
import type { WeighContext } from "./mechanism.js";
import { exclude, type Exclusion, type Reason } from "./weighing.js";

const BANNED: Reason = { reason: "banned", message: "Its miner is banned." };
const UNREGISTERED: Reason = {
  reason: "unregistered",
  message: "Its hotkey is not registered on the subnet.",
};

/** Splits the entries by the rules that hold under every mechanism. */
export function screen(
  all: readonly Entry[],
  context: WeighContext,
  versions: "highest" | "all",
): { entries: Entry[]; history: Entry[]; screenedOut: Exclusion[] } {
  const banned = new Set(context.banned);
  const registered = context.registered && new Set(context.registered);
  const screenedOut: Exclusion[] = [];
  const keep = (entries: readonly Entry[], objection: (entry: Entry) => Reason | false): Entry[] =>
    entries.filter((entry) => {
      const reason = objection(entry);
      if (reason) screenedOut.push(exclude(entry, reason));
      return !reason;
    });

  const originals = keep(all, (entry) => {
    if (banned.size > 0 && (banned.has(entry.hotkey) || banned.has(ownerOf(entry)))) return BANNED;
    return entry.duplicateOf !== undefined && duplicate(entry.duplicateOf);
  });
  const version =
    context.version ?? (versions === "highest" ? highestVersionOf(originals) : undefined);
  if (version !== undefined) checkNumber("version", version, { min: 0 });
  const history = keep(
    originals,
    (entry) => version !== undefined && versionOf(entry) !== version && outdated(entry, version),
  );
  const entries = registered
    ? keep(history, (entry) => !registered.has(entry.hotkey) && UNREGISTERED)
    : history;
  return { entries, history, screenedOut };
}

function duplicate(original: string): Reason {
  const message = `It copies ${original}, which was seen first.`;
  return { reason: "duplicate", message, evidence: { original } };
}

function outdated(entry: Entry, required: number): Reason {
  const version = versionOf(entry);
  const message = `It was scored on version ${version}, and only version ${required} counts.`;
  return { reason: "other-version", message, evidence: { version, required } };
}
