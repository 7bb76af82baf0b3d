import { InputError } from "@tallyproof/core";

/** The generator versions of this release. What a version makes of a seed never changes. */
export const GENERATOR_VERSIONS: readonly number[] = [1, 2];

/** The version that is used when none is named. */
export const LATEST_GENERATOR_VERSION = 2;

// Fixed for ever: a third version brings wordings of its own, and does not deal these again.
const HANDS = 2;

/** The members of `items` that fall to `version`. A lone member falls to every version. */
export function partOf<Item>(items: readonly Item[], version: number): Item[] {
  if (items.length < HANDS) return [...items];
  return items.filter((_, index) => index % HANDS === version - 1);
}

/** @throws {@link InputError} `UNKNOWN_GENERATOR_VERSION` */
export function checkVersion(version: number): void {
  if (GENERATOR_VERSIONS.includes(version)) return;
  throw new InputError(
    "UNKNOWN_GENERATOR_VERSION",
    `There is no generator version ${JSON.stringify(version)}. Pass ${GENERATOR_VERSIONS.join(" or ")}, or upgrade tallyproof.`,
  );
}
