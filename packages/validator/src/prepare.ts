import {
  canonicalJson,
  type Fault,
  InfrastructureError,
  InputError,
  parseTime,
  TallyproofError,
} from "@tallyproof/core";
import { HOUR } from "@tallyproof/core/internal";
import type { BuildOutcome, RecordedEvaluation, RecordedSubmission } from "@tallyproof/ledger";
import { isPutOff, type OriginalityJudge } from "@tallyproof/ledger/internal";
import type { Fingerprint } from "@tallyproof/similarity";
import type { Keeper } from "./keeper.js";
import { putObject } from "./store/store.js";
import { invalid, type Workbench, type WorkOptions } from "./workbench.js";

const MAX_MESSAGE_LENGTH = 500;
/** Faults of ours that a Dockerfile can bring about, as by naming a registry that never answers. */
const INVITED = ["BASE_IMAGE_UNAVAILABLE", "BUILDKIT_UNAVAILABLE"];
const INVITED_HOURS = 0.25;

/** What preparing a submission works with. */
export interface Preparing {
  readonly keeper: Keeper;
  readonly judge: OriginalityJudge;
  readonly workbench: Workbench;
  readonly options: WorkOptions;
}

/** Stores the submission's fingerprint and gives its hash, or the reason that it can have none. */
async function fingerprint(
  { keeper, judge, workbench }: Preparing,
  submission: RecordedSubmission,
): Promise<string | InputError> {
  const [detector, files] = [await judge.detector(), await workbench.files(submission)];
  let print: Fingerprint;
  try {
    print = detector.fingerprint(files);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  return putObject(keeper.store.public, canonicalJson(print));
}

/** The fingerprint under a new starter kit, or null if the submission can have none. */
export async function fingerprintAgain(
  preparing: Preparing,
  submission: RecordedSubmission,
): Promise<string | null> {
  try {
    const hash = await fingerprint(preparing, submission);
    return typeof hash === "string" ? hash : null;
  } catch (error) {
    if (error instanceof InfrastructureError && error.code === "MISSING_SOURCE") return null;
    throw error;
  }
}

/** How long a round waits for our fault to pass. No miner may hold up round after round. */
function hoursOfPatience({ submission, round }: RecordedEvaluation, code: string): number {
  if (submission.evaluations.slice(-2, -1).some(isPutOff)) return 0;
  return Math.min(round.policy.deadlineHours, INVITED.includes(code) ? INVITED_HOURS : Infinity);
}

/**
 * Validates, fingerprints and builds a submission. Our own fault ends the round's work for now,
 * but after a while it only puts this submission off to the next round.
 */
export async function validateAndBuild(
  preparing: Preparing,
  evaluation: RecordedEvaluation,
): Promise<BuildOutcome> {
  const failed = ({ code, message }: Fault): BuildOutcome => ({
    status: "failed",
    code,
    message: message.slice(0, MAX_MESSAGE_LENGTH),
  });
  let stored: string | undefined;
  try {
    const hash = await fingerprint(preparing, evaluation.submission);
    if (hash instanceof InputError) return failed(invalid(hash));
    stored = hash;
    const built = await preparing.workbench.build(evaluation);
    if (!built.ok) return failed(built.fault);
    return { status: "built", imageDigest: built.image.digest, fingerprint: hash };
  } catch (error) {
    const code = error instanceof TallyproofError ? error.code : "UNEXPECTED";
    const waited = preparing.keeper.now() - parseTime(evaluation.round.openedAt);
    const overdue = waited >= hoursOfPatience(evaluation, code) * HOUR;
    if (!overdue || preparing.options.signal?.aborted) throw error;
    // The error's own message may name the keeper's paths and hosts.
    return {
      status: "deferred",
      code,
      message: "The keeper could not build it.",
      fingerprint: stored,
    };
  }
}
