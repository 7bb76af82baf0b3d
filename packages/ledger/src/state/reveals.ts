import { parseTime } from "@tallyproof/core";
import { sealedAssets } from "../challenges/assets.js";
import { shortId } from "../errors.js";
import type { ChallengeDeclaration, Policy } from "../records/policy.js";
import { refuse } from "./refusal.js";
import { latestPolicy, type LedgerState } from "./state.js";

/** A sealed asset that has not been revealed. */
export interface Unrevealed {
  readonly name: string;
  readonly hash: string;
  /** The earliest time that any policy promised, so that no later one can put it off. */
  readonly sealedUntil: string;
  /** The newest policy pins it. */
  readonly inUse: boolean;
}

/** Whether a challenge's evidence is private only until its assets are revealed, and they are. */
export function isRevealed(
  { revealed }: Pick<LedgerState, "revealed">,
  challenge: ChallengeDeclaration,
): boolean {
  const sealed = sealedAssets(challenge);
  return sealed.length > 0 && sealed.every(({ hash }) => revealed?.has(hash));
}

/** The assets that are still sealed, in order of first use. */
export function unrevealedAssets({ policies, revealed }: LedgerState): Unrevealed[] {
  const found = new Map<string, Unrevealed>();
  for (const [index, { challenge }] of policies.entries()) {
    for (const asset of sealedAssets(challenge).filter(({ hash }) => !revealed?.has(hash))) {
      const promised = found.get(asset.hash)?.sealedUntil ?? asset.sealedUntil;
      const isSooner = parseTime(asset.sealedUntil) < parseTime(promised);
      const sealedUntil = isSooner ? asset.sealedUntil : promised;
      found.set(asset.hash, { ...asset, sealedUntil, inUse: index === policies.length - 1 });
    }
  }
  return [...found.values()];
}

/** Nobody may be scored on wording that is out, so an asset is retired before it is revealed. */
export function checkRevealable(state: LedgerState, hash: string, signer: string): void {
  const { owner, challenge } = latestPolicy(state);
  if (signer !== owner)
    refuse(state, "BAD_SIGNATURE", `only the owner, ${shortId(owner)}, reveals`);
  if (state.revealed?.has(hash)) refuse(state, "REPEATED", "the asset is revealed already");
  if (!unrevealedAssets(state).some((asset) => asset.hash === hash)) {
    refuse(state, "NOT_FOUND", `no policy seals an asset ${shortId(hash)}`);
  }
  if (sealedAssets(challenge).some((asset) => asset.hash === hash)) {
    refuse(state, "OUT_OF_TURN", "the asset is in use: adopt a policy without it first");
  }
}

export function checkStillSecret(state: LedgerState, { challenge }: Policy): void {
  const out = sealedAssets(challenge).find(({ hash }) => state.revealed?.has(hash));
  if (out) refuse(state, "REVEALED", `it seals the asset ${out.name}, which has been revealed`);
}
