import { mean } from "@tallyproof/core";
import { caseSelectionSchema } from "@tallyproof/core/internal";
import { packHash, publicPack, type WordingPack } from "@tallyproof/dataset-generator";
import { textsOf } from "@tallyproof/dataset-generator/internal";
import type { Policy } from "@tallyproof/ledger";
import * as z from "zod";

/** Whether most of a pack's phrases are the public pack's, as in a renamed or retouched copy. */
export function isMostlyPublic(pack: WordingPack): boolean {
  const known = new Set(textsOf(publicPack()));
  const phrases = textsOf(pack).filter((text) => text.includes(" "));
  return mean(phrases.map((text) => Number(known.has(text)))) > 0.5;
}

/**
 * What to tell everybody, loudly, if `policy` is for a real chain: that its scores come from wording
 * which has been published. Absent if they do not.
 */
export function publishedWordingWarning({
  stages,
  challenge,
}: Pick<Policy, "stages"> & Partial<Policy>): string | undefined {
  const schema = z.object({
    generatorVersion: z.int(),
    pack: z.string().optional(),
    asset: z.string().optional(),
    published: z.boolean().default(false),
    selection: caseSelectionSchema().optional(),
    extensions: z.array(z.string()),
  });
  const isPublished = stages.some(({ role, terms }) => {
    const { data } = schema.safeParse(terms);
    if (role !== "final" || !data) return false;
    const { asset, published, pack = packHash(), selection: { families } = {}, extensions } = data;
    if (asset !== undefined && challenge?.assets?.[asset]?.sealedUntil === undefined) return true;
    if (!published && (asset !== undefined || pack !== packHash())) return false;
    const isOwn = (name: string): boolean =>
      extensions.some((id) => id.startsWith(`family:${name}@`));
    return families !== "own" && families?.every(isOwn) !== true;
  });
  if (!isPublished) return undefined;
  return 'WARNING: THIS POLICY PAYS FOR PUBLISHED WORDING. A parser with no model scores about 1 on it, and can never be beaten. Write a pack with "tallyproof pack write", and seal it as the policy\'s asset "pack".';
}
