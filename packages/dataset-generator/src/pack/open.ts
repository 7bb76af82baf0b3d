import { hashJson } from "@tallyproof/core";
import { once } from "@tallyproof/core/internal";
import { packFormat } from "./format.js";
import type { WordingPack } from "./pack.js";
import practice from "./practice.json" with { type: "json" };

/** A pack that has been checked, and its hash. */
export interface OpenPack {
  readonly pack: WordingPack;
  readonly hash: string;
}

function open(value: unknown, source = "The pack"): OpenPack {
  const pack = packFormat.validate(value, source);
  return { pack, hash: hashJson(pack) };
}

const openPractice = /* @__PURE__ */ once(() => open(practice));

const kept = /* @__PURE__ */ new WeakMap<WordingPack, OpenPack>();

/** Checks `pack`, or else gives the public one. */
export function openPack(pack?: WordingPack): OpenPack {
  return pack === undefined ? openPractice() : (kept.get(pack) ?? open(pack));
}

/** A copy of a pack that is checked and hashed only once, for many runs. It must never be changed. */
export function keepPack(value: unknown, source: string): OpenPack {
  const opened = open(value, source);
  kept.set(opened.pack, opened);
  return opened;
}

/** A copy of the pack that ships with this package. Anybody can parse it, so it is for practice. */
export function publicPack(): WordingPack {
  return packFormat.validate(practice);
}

/**
 * The hash by which datasets and policies name a pack. How its file is laid out makes no difference.
 *
 * @param pack Default: the public pack.
 * @throws {@link InputError} `WRONG_FORMAT` or `INVALID_FIELD` unless it is a pack.
 */
export function packHash(pack?: WordingPack): string {
  return openPack(pack ?? undefined).hash;
}
