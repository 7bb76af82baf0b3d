import { defineFormat, fields, type FileFormat, type SourceFile } from "@tallyproof/core";
import { checkKind, checkObject } from "@tallyproof/core/internal";
import * as z from "zod";
import { algorithmOf, type AlgorithmOptions } from "./algorithms.js";
import { checkFiles } from "./arguments.js";
import { concat, packedSetSchema, packSet, toSet } from "./hash-set.js";
import { readFeatures } from "./read-files.js";

/** Code that anyone may use, and that therefore proves nothing. It holds hashes, not source. */
export interface Kit {
  readonly format: "tallyproof/similarity-kit";
  readonly formatVersion: 1;
  readonly algorithmVersion: number;
  /** The content hash of each file of each revision. Sorted. */
  readonly starterFiles: readonly string[];
  /** The content hash of each file of each library. Sorted. */
  readonly libraryFiles: readonly string[];
  /** The features of all those files, packed. */
  readonly features: string;
}

/** What goes into a {@link Kit}. */
export interface KitSources extends AlgorithmOptions {
  /** Every revision of the starter kit that was ever published, since miners fork old ones too. */
  readonly revisions?: readonly (readonly SourceFile[])[];
  /** Libraries that miners may bundle. */
  readonly libraries?: readonly (readonly SourceFile[])[];
}

/**
 * Builds the kit that is subtracted from every submission. Its code is recognised wherever it is
 * moved, and what is left of an edited file still counts. The order of the sources does not matter.
 */
export function buildKit(sources: KitSources): Kit {
  const { revisions = [], libraries = [], algorithmVersion } = checkObject("sources", sources);
  const algorithm = algorithmOf(algorithmVersion);
  const readEach = (name: string, list: typeof revisions): ReturnType<typeof readFeatures>[] =>
    checkKind(name, list, "a list").map((files, index) =>
      readFeatures(checkFiles(`${name}[${index}]`, files), { algorithm }),
    );
  const [starter, bundled] = [readEach("revisions", revisions), readEach("libraries", libraries)];
  const hashesOf = (readings: typeof starter): string[] =>
    [...new Set(readings.flatMap(({ ownHashes }) => ownHashes))].sort();
  return {
    format: "tallyproof/similarity-kit",
    formatVersion: 1,
    algorithmVersion: algorithm.version,
    starterFiles: hashesOf(starter),
    libraryFiles: hashesOf(bundled),
    features: packSet(toSet(concat([...starter, ...bundled].map(({ features }) => features)))),
  };
}

/** Reads a stored {@link Kit}. */
export const kitFormat: FileFormat<Kit> = /* @__PURE__ */ defineFormat<Kit>(
  "tallyproof/similarity-kit",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/similarity-kit"),
      formatVersion: z.literal(1),
      algorithmVersion: z.int().min(1),
      starterFiles: z.array(fields.hash()),
      libraryFiles: z.array(fields.hash()),
      features: packedSetSchema(),
    }),
);
