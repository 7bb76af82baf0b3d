import { checkKind, checkOptions } from "@tallyproof/core/internal";
import {
  type Amendment,
  amendmentMessage,
  type LedgerRecord,
  ledgerRecordFormat,
} from "@tallyproof/ledger";
import type { PolicyDraft, Signer } from "@tallyproof/validator";
import { textsOf } from "@tallyproof/validator/internal";
import * as z from "zod";
import type { Amending } from "./protocol/answers.js";
import { type ClientOptions, keeperClient } from "./protocol/client.js";
import { KeeperRefusal } from "./protocol/refusal.js";

function contentOf(decision: Amendment | PolicyDraft): Omit<Amending, "signature"> {
  if ("action" in decision) return { amendment: decision, objects: [] };
  return { amendment: { action: "policy", policy: decision.policy }, objects: textsOf(decision) };
}

/**
 * As `amend`, `adoptPolicy` and `revealAsset`, for a ledger whose keeper is serving. The owner's key
 * stays on this machine. A policy is taken only between two rounds, and its sealed assets travel
 * with it, so use HTTPS.
 *
 * @throws {@link KeeperRefusal}, or `InfrastructureError` `KEEPER_UNREACHABLE`.
 */
export async function sendAmendment(
  url: string,
  owner: Signer,
  decision: Amendment | PolicyDraft,
  options?: ClientOptions,
): Promise<LedgerRecord> {
  checkKind("owner", owner, "an object");
  const content = contentOf(checkKind("decision", decision, "an object"));
  const client = keeperClient(url, checkOptions("options", options));
  const answer = z.object({ record: ledgerRecordFormat.schema() });
  for (;;) {
    const { head } = await client.info();
    const signature = await owner.sign(amendmentMessage(content.amendment, head));
    try {
      const body = JSON.stringify({ ...content, signature });
      return (await client.json(answer, { path: "/v1/amendments", body, signer: owner })).record;
    } catch (error) {
      // The signature covers the head, and another record may have come first.
      const isStale = error instanceof KeeperRefusal && error.code === "BAD_SIGNATURE";
      if (!isStale || (await client.info()).head === head) throw error;
    }
  }
}
