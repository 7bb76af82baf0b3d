import { InputError } from "@tallyproof/core";
import type { Definition } from "./definition.js";
import { VERSION_1, VERSION_2 } from "./families/definitions.js";
import type { OpenPack } from "./pack/open.js";
import { version3 } from "./version-3/definition.js";

const DEFINITIONS = new Map<number, (pack: () => OpenPack) => Definition>([
  [1, () => VERSION_1],
  [2, () => VERSION_2],
  [3, (pack) => version3(pack())],
]);

/** The generator versions of this release. What a version makes of a seed never changes. */
export const GENERATOR_VERSIONS: readonly number[] = [1, 2, 3];

/** The newest version, which new policies and the commands use. */
export const LATEST_GENERATOR_VERSION = 3;

/** What a library call gets if it names no version, pack or selection. It never changes. */
export const DEFAULT_GENERATOR_VERSION = 2;

/** @throws {@link InputError} `UNKNOWN_GENERATOR_VERSION` */
export function definitionOf(version: number, pack: () => OpenPack): Definition {
  const define = DEFINITIONS.get(version);
  if (define) return define(pack);
  throw new InputError(
    "UNKNOWN_GENERATOR_VERSION",
    `There is no generator version ${typeof version === "number" ? version : `of type ${typeof version}`}. Pass one of ${GENERATOR_VERSIONS.join(", ")}, or upgrade tallyproof.`,
  );
}
