import { buffer } from "node:stream/consumers";
import { parseJson, validate } from "@tallyproof/core";
import { latestPolicy } from "@tallyproof/ledger";
import { amend, revealAsset } from "@tallyproof/validator";
import { putObject } from "@tallyproof/validator/internal";
import { Hono } from "hono";
import { amendingSchema } from "../protocol/answers.js";
import { KeeperRefusal } from "../protocol/refusal.js";
import type { Authenticate } from "../protocol/signed-requests.js";
import type { Monitor } from "../running/monitor.js";
import { signedBody } from "./body.js";
import type { Desk } from "./desk.js";

const MAX_BYTES = 134_217_728;

/** Takes the owner's amendments, each with the files that must be stored before its record. */
export function ownerRoutes(desk: Desk, authenticate: Authenticate, monitor: Monitor): Hono {
  return new Hono().post("/amendments", async (c) => {
    const caller = await authenticate(c.req.raw, (hotkey) => {
      if (hotkey === latestPolicy(desk.state).owner) return;
      throw new KeeperRefusal(
        403,
        "NOT_THE_OWNER",
        "Only the policy's owner may amend the ledger.",
      );
    });
    const body = parseJson(await buffer(signedBody(c.req.raw, caller, MAX_BYTES)), "The amendment");
    const { amendment, signature, objects } = validate(amendingSchema(), body, "The amendment");
    const owner = { address: caller.hotkey, sign: () => Promise.resolve(signature) };
    const record = await desk.inTurn(async () => {
      for (const { text, shelf } of objects) await putObject(desk.store[shelf], text);
      return amendment.action === "reveal"
        ? revealAsset(desk, owner, amendment.asset)
        : amend(desk, owner, amendment);
    });
    const { action } = amendment;
    monitor.log("info", "amended", `Record ${record.index} is the owner's ${action}.`, { action });
    return c.json({ record });
  });
}
