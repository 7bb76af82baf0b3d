import { canonicalJson, sha256, validate } from "@tallyproof/core";
import {
  type Amendment,
  amendmentMessage,
  type LedgerRecord,
  type Policy,
} from "@tallyproof/ledger";
import {
  checkPolicyFits,
  policySchema,
  publicObjectsOf,
  sealedAssets,
} from "@tallyproof/ledger/internal";
import { requireUnpublished } from "./assets.js";
import type { PolicyDraft } from "./draft-policy.js";
import type { Keeper } from "./keeper.js";
import type { Signer } from "./signer.js";
import { putObject } from "./store/store.js";

/**
 * Signs the owner's decision onto the ledger, such as a void, a ban or a ruling on a hold.
 *
 * @throws `LedgerError` if `owner` is not the policy's owner, or the amendment does not fit.
 */
export async function amend(
  keeper: Keeper,
  owner: Signer,
  amendment: Amendment,
): Promise<LedgerRecord> {
  const signature = await owner.sign(amendmentMessage(amendment, keeper.state.head));
  return keeper.append({ type: "amendment", amendment, signature });
}

/**
 * Founds a ledger, or changes its rules between two rounds. If scores stop being comparable, the
 * new policy pays only once every paid submission has been scored under it.
 *
 * @throws as {@link amend} does, or `InputError` `REVEALED` if it seals what is public already.
 *   Nothing is stored then.
 */
export async function adoptPolicy(
  keeper: Keeper,
  owner: Signer,
  draft: PolicyDraft,
): Promise<LedgerRecord> {
  return adoptPolicyWith(keeper, owner, draft.policy, textsOf(draft));
}

/** The text of each file that a draft's policy pins. */
export function textsOf({ objects, assets = [] }: PolicyDraft): string[] {
  return [...objects.map((object) => canonicalJson(object)), ...assets.map(({ text }) => text)];
}

/** The same from a policy and its texts. The policy alone says which of them are published. */
export async function adoptPolicyWith(
  keeper: Keeper,
  owner: Signer,
  policy: Policy,
  texts: readonly string[],
): Promise<LedgerRecord> {
  const { state, store } = keeper;
  const amendment = { action: "policy", policy } as const;
  const signature = await owner.sign(amendmentMessage(amendment, state.head));
  checkPolicyFits(state, validate(policySchema(), policy, "The policy"), signature);
  const byHash = new Map(texts.map((text) => [sha256(text), text]));
  const sealed = sealedAssets(policy.challenge).flatMap(({ name, hash }) => {
    const text = byHash.get(hash);
    return text === undefined ? [] : { name, text };
  });
  await requireUnpublished(keeper, sealed);
  // First the files, so that a kill never leaves the record without them.
  for (const { text } of sealed) await putObject(store.private, text);
  for (const text of publicObjectsOf(policy).flatMap((hash) => byHash.get(hash) ?? [])) {
    await putObject(store.public, text);
  }
  return keeper.append({ type: "amendment", amendment, signature });
}
