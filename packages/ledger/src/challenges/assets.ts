import {
  canonicalJson,
  defineFormat,
  fields,
  type FileFormat,
  InputError,
  type Json,
} from "@tallyproof/core";
import * as z from "zod";
import { loadObject, type ObjectReader, objectPath } from "../objects.js";
import type { ChallengeDeclaration, PinnedAsset, Policy } from "../records/policy.js";
import { type Assets, RULES_NOT_AT_HAND } from "./challenge-rules.js";

/** Data that a policy pins, as it is stored under its hash. */
export interface StoredAsset {
  readonly format: "tallyproof/asset";
  readonly formatVersion: 1;
  /** Of a sealed asset. It keeps anyone from testing a guess against the public hash. */
  readonly salt?: string;
  readonly content: Json;
}

/** Reads a {@link StoredAsset}. */
export const assetFormat: FileFormat<StoredAsset> = /* @__PURE__ */ defineFormat<StoredAsset>(
  "tallyproof/asset",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/asset"),
      formatVersion: z.literal(1),
      salt: z
        .string()
        .regex(/^[0-9a-f]{64}$/, "expected 32 random bytes in hex")
        .optional(),
      content: fields.json(),
    }),
);

/** The text whose SHA-256 a policy pins. */
export function encodeAsset(name: string, content: Json, salt?: string): string {
  const { format, formatVersion } = assetFormat;
  const asset = { format, formatVersion, salt, content };
  return canonicalJson(assetFormat.validate(asset, `The asset ${name}`));
}

/** A challenge's sealed assets, each with its name. */
export function sealedAssets({
  assets = {},
}: Pick<ChallengeDeclaration, "assets">): (Required<PinnedAsset> & { name: string })[] {
  return Object.entries(assets).flatMap(([name, { hash, sealedUntil }]) =>
    sealedUntil === undefined ? [] : { name, hash, sealedUntil },
  );
}

/** The hashes of the objects that a policy names and that are public from the start. */
export function publicObjectsOf({ originality, challenge }: Policy): string[] {
  const open = Object.values(challenge.assets ?? {}).filter(({ sealedUntil }) => !sealedUntil);
  const hashes = [originality.kit, originality.background, ...open.map(({ hash }) => hash)];
  return hashes.filter((hash) => hash !== null);
}

/** Reads from the first of `readers` that has the object. */
export function eitherOf(...readers: readonly (ObjectReader | undefined)[]): ObjectReader {
  return async (hash) => {
    for (const read of readers) {
      const found = await read?.(hash);
      if (found) return found;
    }
    return undefined;
  };
}

/**
 * The content of each asset that a challenge pins, by name. Absent if it pins none.
 *
 * @throws {@link InputError} {@link RULES_NOT_AT_HAND} for one that is missing or changed, which is
 *   no fault of a score.
 */
export async function loadAssets(
  { assets }: ChallengeDeclaration,
  read: ObjectReader,
): Promise<Assets | undefined> {
  if (!assets) return undefined;
  const loaded: [string, Json][] = [];
  for (const [name, { hash, sealedUntil }] of Object.entries(assets)) {
    try {
      loaded.push([
        name,
        assetFormat.parse(await loadObject(read, hash), objectPath(hash)).content,
      ]);
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      const mend = sealedUntil
        ? " It is sealed: get that file from the keeper's private folder."
        : "";
      const message = `The asset ${name} is not at hand. ${cause.message}${mend}`;
      throw new InputError(RULES_NOT_AT_HAND, message, { cause });
    }
  }
  return Object.fromEntries(loaded);
}
