import type { ExpectedCall } from "@tallyproof/core";
import type { MemoryFamily, ToolFamily } from "../family.js";

/** Scenes in a small, a medium and a full run. */
export type Quotas = readonly [small: number, medium: number, full: number];

// A built-in family changes only with the generator's version, so its own stays 1.

export function memoryFamily(
  name: string,
  [small, medium, full]: Quotas,
  generate: MemoryFamily["generate"],
): MemoryFamily {
  return { kind: "memory", name, version: 1, quota: { small, medium, full }, generate };
}

export function toolFamily(
  name: string,
  [small, medium, full]: Quotas,
  generate: ToolFamily["generate"],
): ToolFamily {
  return { kind: "tool", name, version: 1, quota: { small, medium, full }, generate };
}

/** A call whose arguments must each hold the given text, or one of the given texts. */
export function call(
  name: string,
  args: Readonly<Record<string, string | readonly string[]>> = {},
): ExpectedCall {
  const required = Object.entries(args).map(([key, values]) => [key, [values].flat()] as const);
  return { name, requiredArgs: Object.fromEntries(required) };
}

/** The member of `strata` whose turn it is. Every seed gets the same mix, which keeps noise low. */
export function inTurn<Item>(index: number, strata: readonly [Item, ...Item[]]): Item {
  return strata[index % strata.length] ?? strata[0];
}

/** The member of a list that is known to have one there. */
export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items.at(index);
  if (item === undefined) throw new RangeError(`A list of ${items.length} has no member ${index}.`);
  return item;
}
