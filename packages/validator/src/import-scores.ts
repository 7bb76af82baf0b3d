import { compareText, InputError, messageOf, sha256, TallyproofError } from "@tallyproof/core";
import {
  admissibleScore,
  type Bundle,
  type BundledScore,
  LedgerError,
  regrade,
  RULES_NOT_AT_HAND,
  type RulesAtHand,
  scoreId,
  type ScoreUnderPolicy,
} from "@tallyproof/ledger";
import type { Keeper } from "./keeper.js";
import { putObject } from "./store/store.js";

/** What became of one score of a bundle. */
export interface ImportedScore {
  readonly id: string;
  readonly validator: string;
  readonly submission: string;
  readonly stage: string;
  /** `conflict`: it is recorded, as its validator's second score for the run, and neither counts. */
  readonly status: "recorded" | "conflict" | "repeated" | "refused";
  /** Why it was refused. */
  readonly reason?: { readonly code: string; readonly message: string };
}

/**
 * Records one signed score and stores its evidence.
 *
 * Public evidence is not graded here: a signed lie belongs on the ledger, where anyone can prove
 * it. Private evidence is, since nobody else can, and so is any that the consensus will read.
 *
 * @throws `InputError` if the score is refused.
 */
export async function recordScore(
  keeper: Keeper,
  { claim, signature, evidence }: BundledScore,
  atHand: RulesAtHand,
): Promise<"recorded" | "conflict"> {
  if (sha256(evidence) !== claim.evidenceHash) {
    throw new InputError("CHANGED_OBJECT", "Its evidence is not that which was signed.");
  }
  const body = { type: "score", claim, signature } as const;
  const { evaluation, stage, seat } = admissibleScore(keeper.state, body);
  const { challenge } = evaluation.round.policy;
  const isPublic = challenge.evidence === "public";
  if (!isPublic || challenge.consensus === "all-solved") {
    checkResult({ claim, challenge, stage }, evidence, atHand);
  }
  // First the evidence, so that a kill never leaves a record without it.
  await putObject(isPublic ? keeper.store.public : keeper.store.private, evidence);
  await keeper.append(body);
  return seat.scores.length > 1 ? "conflict" : "recorded";
}

function checkResult(score: ScoreUnderPolicy, evidence: string, atHand: RulesAtHand): void {
  let difference: string | undefined;
  try {
    difference = regrade(score, evidence, atHand);
  } catch (error) {
    if (error instanceof TallyproofError) throw error;
    // Evidence that trips a plug-in's grader is one validator's doing, and must stop no other's.
    throw new InputError("WRONG_SCORE", `Its evidence cannot be graded: ${messageOf(error)}`);
  }
  if (difference === undefined) return;
  throw new InputError("WRONG_SCORE", `By its evidence, ${difference}.`);
}

/**
 * Checks validators' bundles and records their scores. The order of the bundles, and importing one
 * twice, change no weight. A score that is refused leaves nothing behind.
 */
export async function importBundles(
  keeper: Keeper,
  bundles: readonly Bundle[],
  atHand: RulesAtHand,
): Promise<ImportedScore[]> {
  const scores = bundles
    .flatMap((bundle) => bundle.scores)
    .map((score) => ({ score, id: scoreId(score.claim) }))
    .sort((a, b) => compareText(a.id, b.id));
  const results: ImportedScore[] = [];
  for (const { score, id } of scores) {
    const { validator, submission, stage } = score.claim;
    results.push({
      id,
      validator,
      submission,
      stage,
      ...(await importScore(keeper, score, id, atHand)),
    });
  }
  return results;
}

async function importScore(
  keeper: Keeper,
  score: BundledScore,
  id: string,
  atHand: RulesAtHand,
): Promise<Pick<ImportedScore, "status" | "reason">> {
  if (keeper.state.scores.has(id)) return { status: "repeated" };
  try {
    return { status: await recordScore(keeper, score, atHand) };
  } catch (error) {
    // Rules that are not at hand are the keeper's to fetch, and say nothing of the score.
    if (!(error instanceof InputError) || error.code === RULES_NOT_AT_HAND) throw error;
    const message = error instanceof LedgerError ? error.problem : error.message;
    return { status: "refused", reason: { code: error.code, message } };
  }
}
