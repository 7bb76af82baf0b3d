import { InputError, parseTime, sum } from "@tallyproof/core";
import {
  checkKind,
  checkObject,
  compareText,
  groupBy,
  isRecord,
  wrongArgument,
} from "@tallyproof/core/internal";
import { inOrderOfArrival } from "./arrival.js";
import { type Entry, latestTimeOf, readEntries } from "./entry.js";
import { readContext, screen } from "./screen.js";
import {
  type CrownChallenge,
  exclude,
  type Exclusion,
  type Payout,
  type Reason,
  type Warning,
  type Weighing,
} from "./weighing.js";

/** The state of the world that weights depend on, besides the entries. */
export interface WeighContext {
  /** RFC 3339. Default: the last time that any entry names. */
  readonly now?: string;
  /** The hotkeys that can be paid. Default: all. */
  readonly registered?: readonly string[];
  /** Hotkeys and owners whose entries are left out altogether. */
  readonly banned?: readonly string[];
  /** The one version that counts. Default: as the mechanism says. */
  readonly version?: number;
  /** `king-of-the-hill@2`: the id of the entry that held the crown after the last weighing. */
  readonly incumbent?: string;
}

/** A way to turn scores into weights. */
export interface Mechanism {
  readonly name: string;
  /** Every parameter in force, as plain JSON. */
  readonly params: object;
  /**
   * Weighs the whole history of scored submissions. Their order does not matter.
   *
   * @throws {@link InputError} `INVALID_ARGUMENT`, `OUT_OF_RANGE`, `INVALID_TIME` or `DUPLICATE_ID`,
   *   naming the entry.
   */
  weigh(entries: readonly Entry[], context?: WeighContext): Weighing;
}

/** What a mechanism decides on: checked entries of the right version, with no copy and no ban. */
export interface EntryField {
  /** Those that can be paid, in order of arrival. */
  readonly entries: readonly Entry[];
  /** The same with the entries of hotkeys that are no longer registered. */
  readonly history: readonly Entry[];
  /** The present, in microseconds since 1970. */
  now(): number;
}

/** What the built-in mechanisms see besides. */
export interface WholeField extends EntryField {
  readonly incumbent: string | undefined;
  /** `history` with the entries of banned miners. */
  withDeparted(): readonly Entry[];
}

/** A share for one entry. Shares are relative: they are scaled to sum to 1. */
export interface Award extends Reason {
  readonly entry: Entry;
  readonly share: number;
}

/** What a mechanism decided. An entry that it does not mention is listed as `no-share`. */
export interface Decision {
  readonly awards: readonly Award[];
  readonly excluded?: readonly Exclusion[];
  /** Default: the entry with the largest share. */
  readonly champion?: Entry;
  readonly challenges?: readonly CrownChallenge[];
  readonly warnings?: readonly Warning[];
}

/** The parts of a mechanism that are its own. */
export interface MechanismDefinition {
  readonly name: string;
  readonly params?: object;
  /** Which versions count when the context names none. Default `highest`. */
  readonly versions?: "highest" | "all";
  decide(field: EntryField): Decision;
}

const NO_SHARE: Reason = { reason: "no-share", message: "The rule gives it no share." };

/**
 * Makes a mechanism from one function. Checking, ordering and screening the entries, scaling the
 * shares and accounting for every entry are done around it.
 *
 * @example
 * defineMechanism({
 *   name: "proportional",
 *   decide: ({ entries }) => ({
 *     awards: entries.map((entry) => ({ entry, share: entry.score, reason: "scored", message: "" })),
 *   }),
 * });
 */
export function defineMechanism(definition: MechanismDefinition): Mechanism {
  const checked = checkObject("definition", definition);
  checkKind("name", checked.name, "text");
  return mechanismOf(checked, checkedDecisions(definition));
}

function checkedDecisions(definition: MechanismDefinition): (field: EntryField) => Decision {
  checkKind("decide", Reflect.get(definition, "decide"), "a function");
  return (field) => {
    const decision = checkObject("What decide returned", definition.decide(field));
    for (const award of checkKind("awards", decision.awards, "a list")) {
      checkKind("An award's entry", checkKind("An award", award, "an object").entry, "an object");
    }
    return decision;
  };
}

/** Refuses what is no {@link Mechanism}, such as its name or its configuration. */
export function checkMechanism(mechanism: Mechanism): void {
  if (isRecord(mechanism) && typeof mechanism.weigh === "function") return;
  throw wrongArgument("mechanism", mechanism, "one from mechanismFromConfig or defineMechanism");
}

/** {@link defineMechanism} for the built-in ones. */
export function mechanismOf(
  definition: Omit<MechanismDefinition, "decide">,
  decide: (field: WholeField) => Decision,
): Mechanism {
  const { name, params = {}, versions = "highest" } = definition;

  function weigh(unchecked: readonly Entry[], stated?: WeighContext): Weighing {
    const [given, context] = [readEntries(unchecked), readContext(stated)];
    const time = context.now === undefined ? undefined : parseTime(context.now, "now");
    const { screenedOut, ...field } = screen(inOrderOfArrival(given), context, versions);
    const { entries } = field;
    const now = (): number => time ?? latestTimeOf(given);
    const decision = decide({ ...field, now, incumbent: context.incumbent });
    const { excluded = [], challenges = [], warnings = [] } = decision;

    const payouts = payoutsOf(name, decision.awards);
    const champion = decision.champion ?? payouts[0];
    return {
      mechanism: name,
      outcome: payouts.length > 0 ? "paid" : "nobody-eligible",
      weights: weightsByHotkey(payouts),
      champion: champion ? { id: champion.id, hotkey: champion.hotkey } : null,
      payouts,
      excluded: screenedOut.concat(excluded, unmentioned(entries, payouts, excluded)),
      challenges,
      warnings,
    };
  }

  return { name, params, weigh };
}

function payoutsOf(name: string, awards: readonly Award[]): Payout[] {
  for (const { entry, share } of awards) {
    if (share >= 0 && share < Infinity) continue;
    const problem = `Mechanism ${name} gave entry ${entry.id} a share of ${share}`;
    throw new InputError("OUT_OF_RANGE", `${problem}. Give a number of at least 0.`);
  }
  const total = sum(awards.map(({ share }) => share));
  return awards
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .map(({ entry, share, ...why }) => ({ ...exclude(entry, why), share, weight: share / total }));
}

function unmentioned(
  entries: readonly Entry[],
  payouts: readonly Payout[],
  excluded: readonly Exclusion[],
): Exclusion[] {
  if (payouts.length + excluded.length === entries.length) return [];
  const mentioned = new Set([...payouts, ...excluded].map(({ id }) => id));
  return entries.filter(({ id }) => !mentioned.has(id)).map((entry) => exclude(entry, NO_SHARE));
}

/** Adds weights up by hotkey, largest first, leaving out those of 0. */
export function weightsByHotkey(
  parts: readonly { readonly hotkey: string; readonly weight: number }[],
): Record<string, number> {
  const totals = [...groupBy(parts, ({ hotkey }) => hotkey)]
    // Rounding can carry the parts of a sole earner just past 1.
    .map(([hotkey, own]) => [hotkey, Math.min(1, sum(own.map(({ weight }) => weight)))] as const)
    .filter(([, weight]) => weight > 0);
  return Object.fromEntries(totals.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}
