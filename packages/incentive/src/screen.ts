import { checkKind, checkNumber, checkOptions } from "@tallyproof/core/internal";
import { type Entry, highestVersionOf, ownerOf, versionOf } from "./entry.js";
import type { WeighContext, WholeField } from "./mechanism.js";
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

/** Checks a context from a caller, and reads null as absent. */
export function readContext(given: WeighContext | undefined): WeighContext {
  const context = checkOptions("context", given);
  const { now = "", incumbent = "" } = context;
  checkKind("now", now, "text");
  checkKind("incumbent", incumbent, "text");
  for (const name of ["registered", "banned"] as const) {
    const keys = context[name] ?? [];
    // A set has always worked.
    for (const key of keys instanceof Set ? keys : checkKind(name, keys, "a list")) {
      checkKind(`A key in ${name}`, key, "text");
    }
  }
  return context;
}

/** Splits the entries by the rules that hold under every mechanism. */
export function screen(
  all: readonly Entry[],
  context: WeighContext,
  versions: "highest" | "all",
): Pick<WholeField, "entries" | "history" | "withDeparted"> & { screenedOut: Exclusion[] } {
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

  const isOfHistory = (entry: Entry): boolean =>
    entry.duplicateOf === undefined && (version ?? versionOf(entry)) === versionOf(entry);
  const withDeparted = (): readonly Entry[] =>
    banned.size === 0 ? history : all.filter(isOfHistory);

  if (!context.registered) return { entries: history, history, withDeparted, screenedOut };
  const registered = new Set(context.registered);
  const unregistered = ({ hotkey }: Entry): Reason | undefined =>
    registered.has(hotkey) ? undefined : UNREGISTERED;
  return { entries: sift(history, unregistered, screenedOut), history, withDeparted, screenedOut };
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
