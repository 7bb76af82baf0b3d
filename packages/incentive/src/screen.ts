import { checkNumber } from "@tallyproof/core";
import { type Entry, highestVersionOf, ownerOf, versionOf } from "./entry.js";
import type { WeighContext } from "./mechanism.js";
import { exclude, type Exclusion, type Reason } from "./weighing.js";

const BANNED: Reason = { reason: "banned", message: "Its miner is banned." };
const UNREGISTERED: Reason = {
  reason: "unregistered",
  message: "Its hotkey is not registered on the subnet.",
};

/** The entries that meet no objection. Adds the others to `excluded`. */
export function sift(
  entries: readonly Entry[],
  objectionTo: (entry: Entry) => Reason | undefined,
  excluded: Exclusion[],
): readonly Entry[] {
  // Most rules object to nothing, and then the list need not be copied.
  if (!entries.some(objectionTo)) return entries;
  return entries.filter((entry) => {
    const objection = objectionTo(entry);
    if (objection) excluded.push(exclude(entry, objection));
    return !objection;
  });
}

/** Splits the entries by the rules that hold under every mechanism. */
export function screen(
  all: readonly Entry[],
  context: WeighContext,
  versions: "highest" | "all",
): { entries: readonly Entry[]; history: readonly Entry[]; screenedOut: Exclusion[] } {
  const screenedOut: Exclusion[] = [];
  const banned = new Set(context.banned);
  const originals = sift(all, (entry) => bannedOrCopied(entry, banned), screenedOut);

  const version =
    context.version ?? (versions === "highest" ? highestVersionOf(originals) : undefined);
  let history = originals;
  if (version !== undefined) {
    checkNumber("version", version, { min: 0 });
    history = sift(originals, (entry) => outdated(entry, version), screenedOut);
  }

  if (!context.registered) return { entries: history, history, screenedOut };
  const registered = new Set(context.registered);
  const unregistered = ({ hotkey }: Entry): Reason | undefined =>
    registered.has(hotkey) ? undefined : UNREGISTERED;
  return { entries: sift(history, unregistered, screenedOut), history, screenedOut };
}

function bannedOrCopied(entry: Entry, banned: ReadonlySet<string>): Reason | undefined {
  if (banned.size > 0 && (banned.has(entry.hotkey) || banned.has(ownerOf(entry)))) return BANNED;
  const original = entry.duplicateOf;
  if (original === undefined) return undefined;
  const message = `It copies ${original}, which was seen first.`;
  return { reason: "duplicate", message, evidence: { original } };
}

function outdated(entry: Entry, required: number): Reason | undefined {
  const version = versionOf(entry);
  if (version === required) return undefined;
  const message = `It was scored on version ${version}, and only version ${required} counts.`;
  return { reason: "other-version", message, evidence: { version, required } };
}
