import { fields, round6 } from "@tallyproof/core";
import * as z from "zod";
import { countInView, STRUCTURE } from "./features.js";

/** Bytes of one file that the detector could neither read nor open. */
export interface OpaqueFile {
  readonly path: string;
  readonly bytes: number;
}

/**
 * How much of a submission the detector could read. No detector undoes every encoding, but a copy
 * that is hidden from it leaves much that is opaque, or little code besides its loader.
 */
export interface Legibility {
  /**
   * About how many tokens of code are the author's own: some 8 to a line. The kit's code, repeats,
   * comments, prose and tables of values add nothing. Code that was decoded counts.
   */
  readonly ownTokens: number;
  /** Binary data, ciphertext, unknown encodings, tables of numbers, and all that is past a bound. */
  readonly opaqueBytes: number;
  /** From 0 to 1: the opaque bytes, out of those and the own code at 4 bytes a token. */
  readonly opaqueShare: number;
  /** Where the opaque bytes are: the ten files with the most, largest first. */
  readonly opaqueFiles: readonly OpaqueFile[];
}

const BYTES_PER_TOKEN = 4;
// Two in three runs of tokens become a feature.
const TOKENS_PER_FEATURE = 1.5;
const MOST_FILES_NAMED = 10;

/** @param ownCode The features of what was read as code, less the kit's. */
export function legibilityOf(ownCode: Uint32Array, opaque: readonly OpaqueFile[]): Legibility {
  // This view is blind to literal values, so a payload cut into statements is not taken for code.
  const ownTokens = Math.round(countInView(ownCode, STRUCTURE) * TOKENS_PER_FEATURE);
  const opaqueBytes = opaque.reduce((total, { bytes }) => total + bytes, 0);
  return {
    ownTokens,
    opaqueBytes,
    opaqueShare: round6(opaqueBytes / Math.max(1, opaqueBytes + ownTokens * BYTES_PER_TOKEN)),
    opaqueFiles: opaque.toSorted((a, b) => b.bytes - a.bytes).slice(0, MOST_FILES_NAMED),
  };
}

export function legibilitySchema(): z.ZodType<Legibility> {
  return z.object({
    ownTokens: z.int().min(0),
    opaqueBytes: z.int().min(0),
    opaqueShare: fields.share(),
    opaqueFiles: z.array(z.object({ path: z.string(), bytes: z.int().min(1) })),
  });
}
