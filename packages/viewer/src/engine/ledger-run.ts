import { explainCases } from "@tallyproof/composite";
import { InputError } from "@tallyproof/core";
import {
  decodeEvidence,
  type HarnessRun,
  type RunResult,
  type ScoreCheck,
  type ScoreJob,
} from "@tallyproof/ledger";
import { checkJob, harness } from "./check-job.js";
import { type InputFile, readBytes } from "./input.js";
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

async function recompute(job: ScoreJob, evidence: InputFile): Promise<HarnessRun | undefined> {
  const { claim, challenge, stage } = job;
  try {
    const transcript = decodeEvidence(challenge, await readBytes(evidence));
    return harness.recompute({ stage, seed: claim.seed }, transcript);
  } catch (error) {
    // The verdict already says why the evidence does not fit.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** One signed score of a ledger, beside what its evidence gives. */
export async function viewLedgerRun(
  job: ScoreJob,
  evidence: InputFile | undefined,
): Promise<RunView> {
  const { claim, challenge } = job;
  const check = await checkJob(job, evidence);
  const wasGraded = check.status === "right" || check.status === "wrong";
  const isHarness = challenge.id === harness.id;
  const run = wasGraded && isHarness && evidence ? await recompute(job, evidence) : undefined;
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
