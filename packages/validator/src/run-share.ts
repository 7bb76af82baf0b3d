import { canonicalJson, hashJson } from "@tallyproof/core";
import { compareText } from "@tallyproof/core/internal";
import {
  type Bundle,
  type BundledScore,
  bundleFormat,
  bundleOf,
  type Duty,
  type LedgerState,
  type ObjectReader,
  openDuties,
  scoreId,
  type RecordedSubmission,
} from "@tallyproof/ledger";
import type { Signer } from "./signer.js";
import type { Shelf } from "./store/store.js";
import { type SignedDuty, workThrough } from "./work-through.js";
import { openWorkbench, type WorkOptions } from "./workbench.js";

/** Options of {@link runShare}. */
export interface ShareOptions extends WorkOptions {
  readonly validator: Signer;
  /** This validator's private files: the sources, sealed assets, and the scores that it has signed. */
  readonly shelf: Shelf;
  /** The ledger's public objects, for a policy with assets that are not sealed. */
  readonly readObject?: ObjectReader;
}

/** What one validator did. */
export interface Share {
  /** Its scores for the duties that are open in the ledger that it was given. */
  readonly bundle: Bundle;
  /** The submissions on which its own side failed. Run again to try them again. */
  readonly faults: ReadonlyMap<RecordedSubmission, unknown>;
}

/**
 * Does one validator's open duties, on its own machine and its own copy of the ledger. Each score
 * is kept before it is handed out, so running again never signs a second, conflicting one.
 */
export async function runShare(ledger: LedgerState, options: ShareOptions): Promise<Share> {
  const own = openDuties(ledger).filter(
    ({ claim }) => claim.validator === options.validator.address,
  );
  const scores: BundledScore[] = [];
  const faults = await runDuties(own, options, (score) => void scores.push(score));
  scores.sort((a, b) => compareText(scoreId(a.claim), scoreId(b.claim)));
  return { bundle: bundleOf(scores), faults };
}

/** The same for given duties, handing out each score as soon as it is kept. */
export async function runDuties(
  duties: readonly Duty[],
  options: ShareOptions,
  handOut: (score: BundledScore) => void | Promise<void>,
): Promise<Share["faults"]> {
  const { validator: signer, shelf } = options;
  const workbench = openWorkbench(shelf, options, options.readObject);
  const faults = new Map<RecordedSubmission, unknown>();

  async function scoreOnce({ duty }: SignedDuty): Promise<number> {
    const name = `signed/${hashJson(duty.claim)}.json`;
    const kept = await shelf.read(name);
    const [earlier] = kept ? bundleFormat.parse(kept, name).scores : [];
    const score = earlier ?? (await workbench.perform(duty, signer));
    if (!earlier) await shelf.write(name, canonicalJson(bundleOf([score])));
    await handOut(score);
    return score.claim.result.score;
  }

  const jobs = duties.map((duty) => ({ duty, signer }));
  await workThrough(jobs, faults, options, scoreOnce).finally(() => workbench.close());
  return faults;
}
