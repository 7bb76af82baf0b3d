import { defineFormat, type FileFormat, type SourceFile } from "@tallyproof/core";
import { checkKind, checkObject, checkOptions, wrongArgument } from "@tallyproof/core/internal";
import * as z from "zod";
import { algorithmOf, type AlgorithmOptions } from "./algorithms.js";
import { checkFiles } from "./arguments.js";
import { concat, packedSetSchema, packSet, radixSort, seek, toSet } from "./hash-set.js";
import { readFeatures } from "./read-files.js";

/** A frozen record of which code is commonplace. Scores depend on it, never on the pool. */
export interface Background {
  readonly format: "tallyproof/similarity-background";
  readonly formatVersion: 1;
  readonly algorithmVersion: number;
  /** How many groups it was built from. */
  readonly groups: number;
  /** The features that two or more groups have, packed, by how many have them. */
  readonly common: readonly { readonly groups: number; readonly features: string }[];
}

/** One piece of work in a background. */
export interface BackgroundSample {
  readonly files: readonly SourceFile[];
  /**
   * Samples that may have copied from each other, such as answers to one task, share a group and
   * count once. Otherwise code would grow cheaper each time it was stolen. Default: a group alone.
   */
  readonly group?: string;
}

/** Counts how many independent groups have each feature. The order of samples does not matter. */
export function buildBackground(
  samples: Iterable<BackgroundSample>,
  options: AlgorithmOptions = {},
): Background {
  const algorithm = algorithmOf(checkOptions("options", options).algorithmVersion);
  if (!(Symbol.iterator in Object(samples))) throw wrongArgument("samples", samples, "a list");
  const groups = new Map<string | number, Uint32Array[]>();
  for (const sample of samples) {
    const { files, group = groups.size } = checkObject("A sample", sample);
    if (typeof group !== "number") checkKind("A sample's group", group, "text");
    const sets = groups.get(group) ?? [];
    sets.push(readFeatures(checkFiles("A sample's files", files), { algorithm }).features);
    groups.set(group, sets);
  }
  const all = concat([...groups.values()].map((sets) => toSet(concat(sets))));
  return {
    format: "tallyproof/similarity-background",
    formatVersion: 1,
    algorithmVersion: algorithm.version,
    groups: groups.size,
    common: [...repeatsByCount(all)]
      .sort(([a], [b]) => a - b)
      .map(([count, set]) => ({ groups: count, features: packSet(Uint32Array.from(set)) })),
  };
}

function repeatsByCount(values: Uint32Array): Map<number, number[]> {
  radixSort(values);
  const byCount = new Map<number, number[]>();
  for (let start = 0, end; start < values.length; start = end) {
    const value = values[start] ?? 0;
    end = seek(values, value + 1, start);
    if (end - start === 1) continue;
    const repeats = byCount.get(end - start) ?? [];
    repeats.push(value);
    byCount.set(end - start, repeats);
  }
  return byCount;
}

/** Reads a stored {@link Background}. */
export const backgroundFormat: FileFormat<Background> = /* @__PURE__ */ defineFormat<Background>(
  "tallyproof/similarity-background",
  1,
  () =>
    z.object({
      format: z.literal("tallyproof/similarity-background"),
      formatVersion: z.literal(1),
      algorithmVersion: z.int().min(1),
      groups: z.int().min(0),
      common: z.array(z.object({ groups: z.int().min(2), features: packedSetSchema() })),
    }),
);
