import type { Amendment, LedgerRecord, LedgerState } from "@tallyproof/ledger";
import {
  adoptPolicy,
  amend,
  type PolicyDraft,
  revealAsset,
  type Signer,
} from "@tallyproof/validator";
import type { Context, Result } from "../command.js";
import { follow, isUrl } from "../files/ledger-folder.js";
import { openProject, type Project } from "../project/project.js";
import { loadService } from "../service/unattended.js";
import { onLedger } from "./on-ledger.js";

/** What an owner's command takes as its ledger. */
export const FOLDER_OR_KEEPER = "the ledger's public folder, or the URL of a keeper that serves it";

/** A ledger as its owner meets it. `state` is current again after each `sign`. */
export interface OwnedLedger {
  state: LedgerState;
  sign(owner: Signer, decision: Amendment | PolicyDraft): Promise<LedgerRecord>;
}

/** Does `work` on the ledger in a folder, or on that of a keeper that is serving, and prints its result. */
export async function asOwner(
  location: string,
  flags: Parameters<typeof onLedger>[1],
  context: Context,
  work: (ledger: OwnedLedger, project: Project) => Promise<Result>,
): Promise<void> {
  if (!isUrl(location)) {
    return onLedger(location, flags, context, (keeper, project) => {
      const sign: OwnedLedger["sign"] = (owner, decision) => {
        if (!("action" in decision)) return adoptPolicy(keeper, owner, decision);
        return decision.action === "reveal"
          ? revealAsset(keeper, owner, decision.asset)
          : amend(keeper, owner, decision);
      };
      return work({ state: keeper.state, sign }, project);
    });
  }
  const [{ sendAmendment }, follower] = [await loadService(), await follow(location, {}, context)];
  const ledger: OwnedLedger = {
    state: await follower.read(),
    async sign(owner, decision) {
      const record = await sendAmendment(location, owner, decision);
      ledger.state = await follower.read();
      return record;
    },
  };
  context.finish(await work(ledger, await openProject(flags.config)));
}
