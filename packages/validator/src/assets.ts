import { randomBytes } from "node:crypto";
import { type Json, sha256 } from "@tallyproof/core";
import { checkKind, checkObject } from "@tallyproof/core/internal";
import type { ChallengeDeclaration, PinnedAsset } from "@tallyproof/ledger";
import { encodeAsset } from "@tallyproof/ledger/internal";

/** Data for a policy to pin: a question bank, a task pool, a dataset or a wording pack. */
export interface AssetSettings {
  readonly content: Json;
  /** Seals it, and promises to reveal it by this time. Only validators get it until then. */
  readonly sealedUntil?: string;
  /** Of a sealed asset: 32 secret bytes in hex. Default: random, so that each draft is another. */
  readonly salt?: string;
}

/** An asset as a policy pins it, with the text to store. */
export interface DraftAsset extends PinnedAsset {
  readonly name: string;
  readonly text: string;
}

export function draftAssets(assets: Readonly<Record<string, AssetSettings>>): DraftAsset[] {
  return Object.entries(checkKind("assets", assets, "an object")).map(([name, given]) => {
    const { content, sealedUntil, salt } = checkObject(`assets.${name}`, given);
    const text = encodeAsset(
      name,
      content,
      sealedUntil && (salt ?? randomBytes(32).toString("hex")),
    );
    return { name, text, hash: sha256(text), ...(sealedUntil !== undefined && { sealedUntil }) };
  });
}

/** What these assets change in a challenge's declaration. */
export function pinning(assets: readonly DraftAsset[]): Partial<ChallengeDeclaration> {
  if (assets.length === 0) return {};
  return {
    assets: Object.fromEntries(assets.map(({ name, text, ...pinned }) => [name, pinned])),
    ...(assets.some(({ sealedUntil }) => sealedUntil) && { evidence: "private" }),
  };
}
