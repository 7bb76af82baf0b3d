import { randomBytes } from "node:crypto";
import { hashJson, InputError, type Json, sha256 } from "@tallyproof/core";
import { checkKind, checkObject } from "@tallyproof/core/internal";
import {
  assetFormat,
  type ChallengeDeclaration,
  type ObjectReader,
  type PinnedAsset,
} from "@tallyproof/ledger";
import { encodeAsset, loadObject } from "@tallyproof/ledger/internal";
import type { Keeper } from "./keeper.js";
import { objectsIn } from "./store/store.js";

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

/** Equal for assets that differ only in their salts, which the ledger cannot tell. */
const contentKey = (stored: string | Uint8Array): string =>
  hashJson(assetFormat.parse(stored, "The asset").content);

export async function storedContentKey(read: ObjectReader, hash: string): Promise<string> {
  return contentKey(await loadObject(read, hash));
}

/** Refuses to seal what an earlier policy has published. */
export async function requireUnpublished(
  { state, store }: Keeper,
  sealed: readonly Pick<DraftAsset, "name" | "text">[],
): Promise<void> {
  if (sealed.length === 0) return;
  const names = new Map(sealed.map(({ name, text }) => [contentKey(text), name]));
  const published = state.policies
    .flatMap(({ challenge }) => Object.values(challenge.assets ?? {}))
    .filter(({ hash, sealedUntil }) => !sealedUntil || state.revealed?.has(hash));
  for (const hash of new Set(published.map((asset) => asset.hash))) {
    const name = names.get(await storedContentKey(objectsIn(store), hash));
    if (name === undefined) continue;
    const problem = `The policy seals the asset ${name}, which has been revealed or was never sealed`;
    throw new InputError("REVEALED", `${problem}. Give it new content.`);
  }
}
