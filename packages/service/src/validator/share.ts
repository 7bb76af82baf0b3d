import { canonicalJson, InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { type BundledScore, bundleOf, type Duty } from "@tallyproof/ledger";
import { sealedAssets } from "@tallyproof/ledger/internal";
import type { ShareOptions } from "@tallyproof/validator";
import { runDuties } from "@tallyproof/validator/internal";
import * as z from "zod";
import type { KeeperClient } from "../protocol/client.js";
import { codeOf, type Monitor } from "../running/monitor.js";
import { logRoundEvent } from "../running/round-events.js";
import type { Secrets } from "./secrets.js";

/** What this validator owes, by a ledger that has passed its checks. */
export interface Owed {
  readonly duties: readonly Duty[];
  readonly secrets: Secrets;
}

/** Does the duties, and hands each score in at once. One that fails holds up no other. */
export async function doShare(
  { duties, secrets }: Owed,
  client: KeeperClient,
  options: ShareOptions,
  monitor: Monitor,
): Promise<void> {
  const errors: unknown[] = [];
  async function orNote(work: Promise<unknown>, event: string): Promise<void> {
    await work.catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      monitor.log("error", event, messageOf(error), { code: codeOf(error) });
      errors.push(error);
    });
  }
  for (const hash of new Set(duties.map(({ submission }) => submission.sourceHash))) {
    await orNote(secrets.keepSource(hash), "source-refused");
  }
  const assets = duties.flatMap(({ evaluation }) =>
    sealedAssets(evaluation.round.policy.challenge),
  );
  for (const hash of new Set(assets.map((asset) => asset.hash))) {
    await orNote(secrets.keepAsset(hash), "asset-refused");
  }
  const onEvent: ShareOptions["onEvent"] = (event) => {
    logRoundEvent(monitor, event);
    options.onEvent?.(event);
  };
  const faults = await runDuties(duties, { ...options, onEvent }, (score) =>
    orNote(handIn(score, client, options), "score-refused"),
  );
  for (const error of [...errors, ...faults.values()]) throw error;
}

async function handIn(
  score: BundledScore,
  client: KeeperClient,
  { validator: signer }: ShareOptions,
): Promise<void> {
  const reason = z.object({ code: z.string(), message: z.string() }).optional();
  const answer = z.object({ scores: z.array(z.object({ status: z.string(), reason })) });
  const body = canonicalJson(bundleOf([score]));
  const { scores } = await client.json(answer, { path: "/v1/bundles", body, signer });
  const refusal = scores.find(({ status }) => status === "refused")?.reason;
  if (refusal)
    throw new InputError("SCORE_REFUSED", `The keeper refused a score: ${refusal.message}`);
}
