import { encodeText, InputError } from "@tallyproof/core";
import type { DittoArtifact, DittoToolCase } from "../files/types.js";

/** The figure that an answer must quote from a served result, and the one beside it. */
export interface Needle {
  readonly needle: string;
  readonly decoy?: string;
}

function fnv1a(text: string): bigint {
  let hash = 0x811c9dc5;
  for (const byte of encodeText(text)) hash = Math.imul(hash ^ byte, 0x01000193);
  return BigInt(hash >>> 0);
}

/** Whether a case's answer must quote a served result. */
export function needsResult({ category }: DittoToolCase): boolean {
  return category?.endsWith("_result_usage") ?? false;
}

/**
 * Returns the way to find a case's needle. The artifact stores only a sentence with two figures;
 * which of them is the needle follows from the exact seed.
 *
 * @throws {@link InputError} `MISSING_NEEDLE` if a case that needs the sentence has none.
 */
export function needlesOf(
  artifact: DittoArtifact,
): (toolCase: DittoToolCase) => Needle | undefined {
  const sentences = new Map(artifact.tool_fixtures?.map((entry) => [entry.case_id, entry.needle]));
  const salt = BigInt.asUintN(64, BigInt(artifact.seed)) ^ fnv1a("needle-join");
  return (toolCase) => {
    if (!needsResult(toolCase)) return undefined;
    const [first, second] = sentences.get(toolCase.id)?.match(/\d+(?:,\d{3})*/g) ?? [];
    if (first === undefined) {
      throw new InputError(
        "MISSING_NEEDLE",
        `The artifact's tool_fixtures have no figure for case ${JSON.stringify(toolCase.id)}. Pass the file as Ditto wrote it.`,
      );
    }
    if (second === undefined) return { needle: first };
    const comesFirst = ((salt ^ fnv1a(toolCase.id)) / 6n) % 2n === 0n;
    return comesFirst ? { needle: first, decoy: second } : { needle: second, decoy: first };
  };
}
