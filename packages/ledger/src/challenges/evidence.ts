import {
  canonicalJson,
  defineFormat,
  fields,
  type FileFormat,
  type Json,
  parseJson,
} from "@tallyproof/core";
import { boundedText, MAX_EVIDENCE_WEIGHT } from "@tallyproof/core/internal";
import * as z from "zod";
import type { ChallengeDeclaration } from "../records/policy.js";

/** Evidence that stays private. The salt keeps anyone from guessing it from its public hash. */
export interface PrivateEvidence {
  readonly format: "tallyproof/private-evidence";
  readonly formatVersion: 1;
  readonly salt: string;
  readonly evidence: Json;
}

/** Reads {@link PrivateEvidence}. */
export const privateEvidenceFormat: FileFormat<PrivateEvidence> =
  /* @__PURE__ */ defineFormat<PrivateEvidence>("tallyproof/private-evidence", 1, () =>
    z.object({
      format: z.literal("tallyproof/private-evidence"),
      formatVersion: z.literal(1),
      salt: z.string().regex(/^[0-9a-f]{64}$/, "expected 32 random bytes in hex"),
      evidence: fields.json(),
    }),
  );

/**
 * The text that a score's `evidenceHash` covers.
 *
 * @param salt 32 secret random bytes in hex. Public evidence does not use it.
 */
export function encodeEvidence(
  challenge: ChallengeDeclaration,
  evidence: unknown,
  salt: string,
): string {
  if (challenge.evidence === "public") return canonicalJson(evidence);
  const { format, formatVersion } = privateEvidenceFormat;
  return canonicalJson({ format, formatVersion, salt, evidence });
}

/**
 * The evidence in a stored text.
 *
 * @throws `InputError` `TOO_LARGE` past about four million JSON values, before any is parsed.
 */
export function decodeEvidence(challenge: ChallengeDeclaration, stored: string | Uint8Array): Json {
  const source = "The evidence";
  const text = boundedText(stored, MAX_EVIDENCE_WEIGHT, source);
  return challenge.evidence === "public"
    ? (parseJson(text, source) as Json)
    : privateEvidenceFormat.parse(text, source).evidence;
}
