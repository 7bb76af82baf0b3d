import { canonicalJson, decodeText, InputError } from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { bundleOf, type LedgerState, objectPath, openDuties } from "@tallyproof/ledger";
import { loadObject, sealedAssets } from "@tallyproof/ledger/internal";
import { putSource, readSource, runShare, type ShareOptions } from "@tallyproof/validator";
import { hasSource, putObject } from "@tallyproof/validator/internal";
import * as z from "zod";
import type { KeeperClient } from "../protocol/client.js";
import { codeOf, type Monitor } from "../running/monitor.js";
import { logRoundEvent } from "../running/round-events.js";

/** The keeper is not trusted with a source: its hash is checked before it is kept. */
async function fetchSource(
  client: KeeperClient,
  hash: string,
  options: ShareOptions,
): Promise<void> {
  if (await hasSource(options.shelf, hash)) return;
  const read = (): Promise<Buffer> =>
    client.bytes({ path: `/v1/sources/${hash}`, signer: options.validator });
  await putSource(options.shelf, (await readSource({ read }, hash)) ?? []);
}

async function fetchAsset(
  client: KeeperClient,
  hash: string,
  options: ShareOptions,
): Promise<void> {
  if (await options.shelf.read(objectPath(hash))) return;
  const read = (): Promise<Buffer> =>
    client.bytes({ path: `/v1/assets/${hash}`, signer: options.validator });
  await putObject(options.shelf, decodeText(await loadObject(read, hash)));
}

/** Does this validator's open duties, and hands the scores in. One that fails holds up no other. */
export async function doShare(
  state: LedgerState,
  client: KeeperClient,
  options: ShareOptions,
  monitor: Monitor,
): Promise<void> {
  const { validator: signer } = options;
  const own = openDuties(state).filter(({ claim }) => claim.validator === signer.address);
  if (own.length === 0) return;
  const errors: unknown[] = [];
  async function orNote(work: Promise<unknown>, event: string): Promise<void> {
    await work.catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      monitor.log("error", event, messageOf(error), { code: codeOf(error) });
      errors.push(error);
    });
  }
  for (const hash of new Set(own.map(({ submission }) => submission.sourceHash))) {
    await orNote(fetchSource(client, hash, options), "source-refused");
  }
  const assets = own.flatMap(({ evaluation }) => sealedAssets(evaluation.round.policy.challenge));
  for (const hash of new Set(assets.map((asset) => asset.hash))) {
    await orNote(fetchAsset(client, hash, options), "asset-refused");
  }
  const { bundle, faults } = await runShare(state, {
    ...options,
    onEvent(event) {
      logRoundEvent(monitor, event);
      options.onEvent?.(event);
    },
  });

  const reason = z.object({ code: z.string(), message: z.string() }).optional();
  const answer = z.object({ scores: z.array(z.object({ status: z.string(), reason })) });
  async function handIn(body: string): Promise<void> {
    const { scores } = await client.json(answer, { path: "/v1/bundles", body, signer });
    const refusal = scores.find(({ status }) => status === "refused")?.reason;
    if (refusal)
      throw new InputError("SCORE_REFUSED", `The keeper refused a score: ${refusal.message}`);
  }
  for (const score of bundle.scores) {
    await orNote(handIn(canonicalJson(bundleOf([score]))), "score-refused");
  }
  for (const error of [...errors, ...faults.values()]) throw error;
}
