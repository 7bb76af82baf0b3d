import { buffer } from "node:stream/consumers";
import { canonicalJson, parseJson, sha256, validate } from "@tallyproof/core";
import { latestPolicy, type LedgerRecord, ledgerRecordFormat, openRound } from "@tallyproof/ledger";
import { amend, revealAsset } from "@tallyproof/validator";
import { adoptPolicyWith } from "@tallyproof/validator/internal";
import { Hono } from "hono";
import { type Amending, amendingSchema } from "../protocol/answers.js";
import { KeeperRefusal } from "../protocol/refusal.js";
import type { Authenticate } from "../protocol/signed-requests.js";
import type { Monitor } from "../running/monitor.js";
import { signedBody } from "./body.js";
import type { Desk } from "./desk.js";
import { POLICY_GAP_MINUTES } from "./loops.js";

const MAX_BYTES = 134_217_728;

async function carryOut(
  desk: Desk,
  address: string,
  { amendment, signature, objects }: Amending,
): Promise<LedgerRecord> {
  const owner = { address, sign: () => Promise.resolve(signature) };
  if (amendment.action === "reveal") return revealAsset(desk, owner, amendment.asset);
  if (amendment.action !== "policy") return amend(desk, owner, amendment);
  const round = openRound(desk.state);
  desk.policyWaits = round !== undefined;
  if (!round) return adoptPolicyWith(desk, owner, amendment.policy, objects);
  const problem = `Round ${round.number} is open, and rules change between rounds`;
  const mend = `Once it closes, no other opens for ${POLICY_GAP_MINUTES} minutes: send the policy then`;
  throw new KeeperRefusal(409, "OUT_OF_TURN", `${problem}. ${mend}.`);
}

/** An owner whose answer was lost asks again, and must get the record, not a second one. */
async function carryOutOnce(desk: Desk, owner: string, amending: Amending): Promise<LedgerRecord> {
  const name = `amendments/${sha256(amending.signature)}.json`;
  const earlier = await desk.store.private.read(name);
  if (earlier) return ledgerRecordFormat.parse(earlier, name);
  const record = await carryOut(desk, owner, amending);
  await desk.store.private.write(name, canonicalJson(record));
  return record;
}

/** Takes the owner's amendments. */
export function ownerRoutes(desk: Desk, authenticate: Authenticate, monitor: Monitor): Hono {
  return new Hono().post("/amendments", async (c) => {
    const caller = await authenticate(c.req.raw, (hotkey) => {
      if (hotkey === latestPolicy(desk.state).owner) return;
      const message = "Only the policy's owner may amend the ledger.";
      throw new KeeperRefusal(403, "NOT_THE_OWNER", message);
    });
    const body = parseJson(await buffer(signedBody(c.req.raw, caller, MAX_BYTES)), "The amendment");
    const amending = validate(amendingSchema(), body, "The amendment");
    const record = await desk.inTurn(() => carryOutOnce(desk, caller.hotkey, amending));
    const { action } = amending.amendment;
    monitor.log("info", "amended", `Record ${record.index} is the owner's ${action}.`, { action });
    return c.json({ record });
  });
}
