import { defineFormat, fields, type FileFormat } from "@tallyproof/core";
import * as z from "zod";
import { packedSetSchema } from "./hash-set.js";
import { type Legibility, legibilitySchema } from "./legibility.js";
import type { LeftOutFile } from "./read-files.js";

/** All that a comparison needs to know of a submission. Plain JSON, with no source in it. */
export interface Fingerprint {
  readonly format: "tallyproof/fingerprint";
  readonly formatVersion: 1;
  readonly algorithmVersion: number;
  /** `hashJson` of the kit that was subtracted, or null if none was. */
  readonly kitHash: string | null;
  /**
   * Equal for exact duplicates: the same files under any names, apart from kit files, libraries and
   * lockfiles. Null if there are no other files, as in an untouched kit.
   */
  readonly contentHash: string | null;
  /** The submission's features, less the kit's, packed. */
  readonly features: string;
  readonly leftOut: readonly LeftOutFile[];
  /** How much of the submission could be read. Algorithm 1 does not measure it. */
  readonly legibility?: Legibility;
}

/** Reads a stored {@link Fingerprint}. */
export const fingerprintFormat: FileFormat<Fingerprint> = /* @__PURE__ */ defineFormat<Fingerprint>(
  "tallyproof/fingerprint",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/fingerprint"),
      formatVersion: z.literal(1),
      algorithmVersion: z.int().min(1),
      kitHash: fields.hash().nullable(),
      contentHash: fields.hash().nullable(),
      features: packedSetSchema(),
      leftOut: z.array(
        z.object({
          path: z.string(),
          reason: z.enum(["starter-kit", "library", "lockfile", "binary"]),
        }),
      ),
      legibility: legibilitySchema().optional(),
    }),
);
