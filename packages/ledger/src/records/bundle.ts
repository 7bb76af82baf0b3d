import { defineFormat, type FileFormat } from "@tallyproof/core";
import { boundedText } from "@tallyproof/core/internal";
import * as z from "zod";
import { scoreClaimSchema, signatureSchema, type SignedScore } from "./signed.js";

/** A signed score with the exact text that its `evidenceHash` covers. */
export interface BundledScore extends SignedScore {
  readonly evidence: string;
}

/** One validator's share of a round, on its way to the ledger. It may hold private evidence. */
export interface Bundle {
  readonly format: "tallyproof/bundle";
  readonly formatVersion: 1;
  readonly scores: readonly BundledScore[];
}

// Room for thousands of scores. Their evidence is text, and weighs nothing here.
const MAX_BUNDLE_WEIGHT = 500_000;
// In memory a text can take twice its size, and parsing it doubles that.
const MAX_BUNDLE_MIB = 96;

function boundedBundleFormat(): FileFormat<Bundle> {
  const format = defineFormat<Bundle>("tallyproof/bundle", 1, () =>
    z.object({
      format: z.literal("tallyproof/bundle"),
      formatVersion: z.literal(1),
      scores: z.array(
        z.object({ claim: scoreClaimSchema(), signature: signatureSchema(), evidence: z.string() }),
      ),
    }),
  );
  const parse = (input: string | Uint8Array, source = "The input"): Bundle =>
    format.parse(boundedText(input, MAX_BUNDLE_WEIGHT, source, MAX_BUNDLE_MIB), source);
  return { ...format, parse };
}

/** Reads a {@link Bundle}. */
export const bundleFormat: FileFormat<Bundle> = /* @__PURE__ */ boundedBundleFormat();

/** Wraps scores as a {@link Bundle}. */
export function bundleOf(scores: readonly BundledScore[]): Bundle {
  return { format: "tallyproof/bundle", formatVersion: 1, scores };
}
