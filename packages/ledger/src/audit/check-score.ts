import {
  InfrastructureError,
  InputError,
  TallyproofError,
  verifySignature,
} from "@tallyproof/core";
import { messageOf } from "@tallyproof/core/internal";
import { eitherOf, loadAssets, sealedAssets } from "../challenges/assets.js";
import { type Assets, RULES_NOT_AT_HAND, type RulesAtHand } from "../challenges/challenge-rules.js";
import { regrade, type ScoreUnderPolicy } from "../challenges/judge-evidence.js";
import { shortId } from "../errors.js";
import { loadObject, type ObjectReader } from "../objects.js";
import type { ChallengeDeclaration } from "../records/policy.js";
import type { Regrading } from "../records/record.js";
import { scoreMessage } from "../records/signed.js";

/** One score to check. It is plain data, so that it can be sent to another thread. */
export interface ScoreJob extends ScoreUnderPolicy, Regrading {
  readonly signature: string;
}

/** What checking a score needs. */
export interface ScoreSources extends RulesAtHand {
  readonly readObject: ObjectReader;
  /** The private folder's objects. Without it, private evidence is taken on trust. */
  readonly readPrivate?: ObjectReader;
}

/**
 * `wrong`: the validator signed a result that its evidence does not give. `damaged`: the signature
 * or the stored evidence is not what was recorded. `hidden`: the evidence is private.
 */
export type ScoreCheck =
  | { readonly status: "right" | "hidden" }
  | {
      readonly status: "wrong" | "damaged" | "not-checked";
      readonly code: string;
      readonly message: string;
    };

/** The code of a score that cannot be checked until its assets and evidence are revealed. */
export const SEALED = "SEALED";

// All scores of a season read the same assets, which may be large or far away.
const loadedAssets = new WeakMap<ScoreSources, Map<string, Promise<Assets | undefined>>>();

function assetsOf(
  { claim, challenge }: ScoreJob,
  sources: ScoreSources,
): Promise<Assets | undefined> {
  const byPolicy = loadedAssets.get(sources) ?? new Map<string, Promise<Assets | undefined>>();
  const assets =
    byPolicy.get(claim.policyHash) ??
    loadAssets(challenge, eitherOf(sources.readObject, sources.readPrivate)).catch(
      (error: unknown) => {
        // They may be revealed, or their host be back, by the next score.
        byPolicy.delete(claim.policyHash);
        throw error;
      },
    );
  loadedAssets.set(sources, byPolicy.set(claim.policyHash, assets));
  return assets;
}

/** Where a challenge's evidence lies, if that is at hand. A reveal moves it to the public folder. */
export function evidenceReader(
  challenge: ChallengeDeclaration,
  { readObject, readPrivate }: ScoreSources,
): ObjectReader | undefined {
  if (sealedAssets(challenge).length > 0) return eitherOf(readObject, readPrivate);
  return challenge.evidence === "public" ? readObject : readPrivate;
}

/** Checks a score's signature, and grades its evidence again. */
export async function checkScore(job: ScoreJob, sources: ScoreSources): Promise<ScoreCheck> {
  const { claim, signature, challenge } = job;
  if (!verifySignature({ message: scoreMessage(claim), signature, address: claim.validator })) {
    const message = `Its signature is not that of ${shortId(claim.validator)}.`;
    return { status: "damaged", code: "BAD_SIGNATURE", message };
  }
  const read = evidenceReader(challenge, sources);
  if (!read) return { status: "hidden" };

  let stored: Uint8Array | undefined;
  let fault: string | undefined;
  try {
    const assets = await assetsOf(job, sources);
    stored = await loadObject(read, claim.evidenceHash);
    const difference = regrade(job, stored, sources, assets);
    fault = difference && `${difference}.`;
  } catch (error) {
    if (error instanceof InfrastructureError) throw error;
    const code = error instanceof TallyproofError ? error.code : "UNEXPECTED";
    const message = messageOf(error);
    const isSealed = sealedAssets(challenge).length > 0;
    if (!stored && isSealed) return { status: "not-checked", code: SEALED, message };
    if (code === RULES_NOT_AT_HAND) return { status: "not-checked", code, message };
    if (!stored) return { status: "damaged", code, message };
    // Only an InputError is the grader's word on the evidence. Anything else may be its own fault.
    if (!(error instanceof InputError)) {
      return {
        status: "not-checked",
        code,
        message: `The code of ${challenge.id} failed here: ${message}`,
      };
    }
    fault = `its evidence does not fit the run. ${message}`;
  }
  return verdictOn(job, fault);
}

function verdictOn(job: ScoreJob, fault: string | undefined): ScoreCheck {
  const keeperDiffers = fault === undefined ? job.refuted !== undefined : job.confirmed;
  // A policy pins a plug-in's bytes, but not the files or packages that it reads.
  if (keeperDiffers && job.challenge.plugins.length > 0) {
    const message = `The plug-in grades it otherwise here than it did for the keeper, so its data or imports may have changed. Here ${fault ?? "it is right."}`;
    return { status: "not-checked", code: "PLUGIN_DIFFERS", message };
  }
  if (fault !== undefined) return wrong(job, fault);
  if (!keeperDiffers) return { status: "right" };
  const message = "The keeper recorded it as refuted, but its evidence gives the signed result.";
  return { status: "damaged", code: "WRONG_REFUTATION", message };
}

function wrong({ claim }: ScoreJob, how: string): ScoreCheck {
  const what = `a wrong result for submission ${shortId(claim.submission)}`;
  const message = `Validator ${claim.validator} signed ${what}: ${how}`;
  return { status: "wrong", code: "WRONG_SCORE", message };
}
