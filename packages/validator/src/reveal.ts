import { decodeText, InputError } from "@tallyproof/core";
import { latestPolicy, type LedgerRecord, type LedgerState } from "@tallyproof/ledger";
import { checkRevealable, loadObject, sealedAssets } from "@tallyproof/ledger/internal";
import { amend } from "./amend.js";
import { storedContentKey } from "./assets.js";
import type { Keeper } from "./keeper.js";
import type { Signer } from "./signer.js";
import { objectsOn, putObject } from "./store/store.js";

/** The evidence of each policy whose last sealed asset this is. */
function evidenceUnsealedBy({ policies, revealed, scores }: LedgerState, hash: string): string[] {
  const unsealed = policies.filter(({ challenge }) => {
    const waiting = sealedAssets(challenge).filter((asset) => !revealed?.has(asset.hash));
    return waiting.length > 0 && waiting.every((asset) => asset.hash === hash);
  });
  return [...scores.values()]
    .filter(({ policyHash }) => unsealed.some((policy) => policy.hash === policyHash))
    .map(({ evidenceHash }) => evidenceHash);
}

/**
 * Publishes a sealed asset that is no longer in use, and signs that onto the ledger. With a
 * policy's last asset goes its evidence, and from then on anyone can recompute its scores.
 *
 * @throws `LedgerError` if `owner` is not the owner, or the asset is unknown or still in use.
 * @throws `InputError` `IN_USE` if the newest policy seals the same content under another salt.
 * @throws `InputError` `MISSING_OBJECT` or `CHANGED_OBJECT` if the private shelf has lost a file.
 */
export async function revealAsset(
  keeper: Keeper,
  owner: Signer,
  hash: string,
): Promise<LedgerRecord> {
  const { state, store } = keeper;
  checkRevealable(state, hash, owner.address);
  const read = objectsOn(store.private);
  const content = await storedContentKey(read, hash);
  for (const inUse of sealedAssets(latestPolicy(state).challenge)) {
    if ((await storedContentKey(read, inUse.hash)) !== content) continue;
    const problem = `The asset has the content of ${inUse.name}, which is in use`;
    throw new InputError("IN_USE", `${problem}. Adopt a policy without it first.`);
  }
  // First the files, so that a kill never leaves the record without them.
  for (const object of [hash, ...evidenceUnsealedBy(state, hash)]) {
    await putObject(store.public, decodeText(await loadObject(read, object)));
  }
  return amend(keeper, owner, { action: "reveal", asset: hash });
}
