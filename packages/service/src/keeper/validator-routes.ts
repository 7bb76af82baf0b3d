import { buffer } from "node:stream/consumers";
import {
  bundleFormat,
  latestPolicy,
  type LedgerState,
  objectPath,
  type RulesAtHand,
} from "@tallyproof/ledger";
import { findEvaluation, sealedAssets, shortId } from "@tallyproof/ledger/internal";
import { importBundles } from "@tallyproof/validator";
import { sourceName } from "@tallyproof/validator/internal";
import { type Context, Hono } from "hono";
import { KeeperRefusal, notFound } from "../protocol/refusal.js";
import type { Authenticate, Caller } from "../protocol/signed-requests.js";
import type { Monitor } from "../running/monitor.js";
import { signedBody } from "./body.js";
import type { Desk } from "./desk.js";

const MAX_BUNDLE_BYTES = 67_108_864;
const HASH = ":hash{[0-9a-f]{64}}";

export interface ValidatorSettings {
  readonly desk: Desk;
  readonly monitor: Monitor;
  readonly authenticate: Authenticate;
  readonly rules: RulesAtHand;
}

function assetName({ policies }: LedgerState, hash: string): string | undefined {
  const sealed = policies.flatMap(({ challenge }) => sealedAssets(challenge));
  return sealed.some((asset) => asset.hash === hash) ? objectPath(hash) : undefined;
}

/** Not while its submission is being scored, or a validator could copy another's outcomes. */
function evidenceName(state: LedgerState, id: string): string | undefined {
  const score = state.scores.get(id);
  return score && !findEvaluation(state, score).open ? objectPath(score.evidenceHash) : undefined;
}

/** Hands the policy's validators what is private, and takes their scores. */
export function validatorRoutes({ desk, monitor, authenticate, rules }: ValidatorSettings): Hono {
  const { state } = desk;

  function requireValidator(c: Context): Promise<Caller> {
    return authenticate(c.req.raw, (hotkey) => {
      if (latestPolicy(state).validators.includes(hotkey)) return;
      throw new KeeperRefusal(403, "NOT_A_VALIDATOR", "Only the policy's validators may ask this.");
    });
  }

  async function secret(c: Context, what: string, name: string | undefined): Promise<Response> {
    const { hotkey } = await requireValidator(c);
    // Any keeper can claim our hotkey, and pass on to us what a validator of both signs for it.
    if (c.req.query("ledger") !== state.policies[0]?.hash) {
      const mend = "Add ?ledger= and the hash of this one's first policy";
      throw new KeeperRefusal(403, "WRONG_LEDGER", `The request is not for this ledger. ${mend}.`);
    }
    const bytes = name && (await desk.store.private.read(name));
    if (!bytes) throw notFound(what);
    monitor.log("info", `${what}-sent`, `Sent ${c.req.path} to ${shortId(hotkey)}.`, {
      validator: hotkey,
    });
    return new Response(bytes, { headers: { "Cache-Control": "no-store" } });
  }

  return new Hono()
    .get(`/sources/${HASH}`, (c) => secret(c, "source", sourceName(c.req.param("hash"))))
    .get(`/assets/${HASH}`, (c) => secret(c, "asset", assetName(state, c.req.param("hash"))))
    .get(`/evidence/${HASH}`, (c) =>
      secret(c, "evidence", evidenceName(state, c.req.param("hash"))),
    )
    .post("/bundles", async (c) => {
      const caller = await requireValidator(c);
      const body = await buffer(signedBody(c.req.raw, caller, MAX_BUNDLE_BYTES));
      const bundle = bundleFormat.parse(body, "The bundle");
      const scores = await desk.inTurn(() => importBundles(desk, [bundle], rules));
      for (const { status, reason, ...score } of scores) {
        const level = status === "recorded" || status === "repeated" ? "info" : "warn";
        monitor.log(level, `score-${status}`, reason?.message ?? `A score is ${status}.`, score);
      }
      return c.json({ scores });
    });
}
