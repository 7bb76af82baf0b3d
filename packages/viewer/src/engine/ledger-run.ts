import { explainCases } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import type { HarnessRun, ObjectReader, RunResult, ScoreCheck, ScoreJob } from "@tallyproof/ledger";
import { decodeEvidence, loadAssets, loadObject, SEALED } from "@tallyproof/ledger/internal";
import { checkJob, harness, type JobFiles, readerOf } from "./check-job.js";
import {
  claimsOf,
  factsOf,
  type Figures,
  figuresOf,
  type RunView,
  type Status,
  type Verdict,
} from "./run-view.js";

/** How the page words each outcome of a score's check. */
export const STATUS_OF_CHECK: Record<ScoreCheck["status"], Status> = {
  right: "holds",
  wrong: "differs",
  damaged: "differs",
  hidden: "unchecked",
  "not-checked": "unchecked",
};

function verdictOf(check: ScoreCheck): Verdict {
  const status = STATUS_OF_CHECK[check.status];
  if ("code" in check && check.code === SEALED) {
    return {
      status,
      message: "The signature is good. The run is sealed until the owner reveals it.",
    };
  }
  if ("message" in check) return { status, message: check.message };
  const message =
    check.status === "right"
      ? "The validator's signature is good, and its transcript gives exactly what it signed."
      : "The signature is good. The outcomes are private, so the total is the validator's word.";
  return { status, message };
}

function signedFigures({ score, standardError, figures = {} }: RunResult): Figures {
  const own = { composite: score, standardError };
  // First for their place, and last so that no figure can pose as one of them.
  return new Map(Object.entries({ ...own, ...figures, ...own }));
}

async function recompute(job: ScoreJob, read: ObjectReader): Promise<HarnessRun | undefined> {
  const { claim, challenge, stage } = job;
  try {
    const transcript = decodeEvidence(challenge, await loadObject(read, claim.evidenceHash));
    const assets = await loadAssets(challenge, read);
    return harness.recompute({ stage, seed: claim.seed, assets }, transcript);
  } catch (error) {
    // The verdict already says why the evidence does not fit.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** One signed score of a ledger, beside what its evidence gives. */
export async function viewLedgerRun(job: ScoreJob, files: JobFiles): Promise<RunView> {
  const { claim, challenge } = job;
  const check = await checkJob(job, files);
  const wasGraded = check.status === "right" || check.status === "wrong";
  const isHarness = challenge.id === harness.id;
  const run = wasGraded && isHarness ? await recompute(job, readerOf(files)) : undefined;
  return {
    verdict: verdictOf(check),
    claims: claimsOf(signedFigures(claim.result), run && figuresOf(run.report)),
    differences: [],
    trusted: ["That the evidence came from running the submission."],
    facts: [
      ["Validator", claim.validator],
      ["Challenge", challenge.id],
      ...(run ? factsOf(run.report) : [["Seed", claim.seed] as const]),
      ["Evidence hash", claim.evidenceHash],
    ],
    breakdown: run && {
      ...run.report,
      cases: explainCases(run.dataset, run.transcript, run.report.cases),
    },
  };
}
