import { checkKind, checkOptions } from "@tallyproof/core/internal";
import {
  type Amendment,
  amendmentMessage,
  type LedgerRecord,
  ledgerRecordFormat,
} from "@tallyproof/ledger";
import type { Signer } from "@tallyproof/validator";
import * as z from "zod";
import { type ClientOptions, keeperClient } from "./protocol/client.js";
import { KeeperRefusal } from "./protocol/refusal.js";

/**
 * As `amend`, for a ledger whose keeper is serving. The owner's key stays on this machine. A new
 * policy cannot be sent: stop the keeper, and adopt it there.
 *
 * @throws {@link KeeperRefusal}, or `InfrastructureError` `KEEPER_UNREACHABLE`.
 */
export async function sendAmendment(
  url: string,
  owner: Signer,
  amendment: Amendment,
  options?: ClientOptions,
): Promise<LedgerRecord> {
  checkKind("owner", owner, "an object");
  const client = keeperClient(url, checkOptions("options", options));
  const answer = z.object({ record: ledgerRecordFormat.schema() });
  for (let { head, policy } = await client.info(); ; { head, policy } = await client.info()) {
    const signature = await owner.sign(amendmentMessage(amendment, head));
    try {
      const body = JSON.stringify({ amendment, signature });
      return (await client.json(answer, { path: "/v1/amendments", body })).record;
    } catch (error) {
      // The signature covers the head, and another record may have come first.
      const isStale = error instanceof KeeperRefusal && error.code === "BAD_SIGNATURE";
      if (!isStale || owner.address !== policy.owner || (await client.info()).head === head)
        throw error;
    }
  }
}
