import { decodeText, encodeText, InputError, sha256, TallyproofError } from "@tallyproof/core";
import { compareText, messageOf } from "@tallyproof/core/internal";
import {
  type Assets,
  type Bundle,
  type BundledScore,
  latestPolicy,
  LedgerError,
  RULES_NOT_AT_HAND,
  type RulesAtHand,
  scoreId,
} from "@tallyproof/ledger";
import {
  admissibleScore,
  isRevealed,
  loadAssets,
  regrade,
  type ScoreUnderPolicy,
} from "@tallyproof/ledger/internal";
import type { Keeper } from "./keeper.js";
import { objectsIn, putObject } from "./store/store.js";

const MAX_REFUTATION = 1000;

/** What became of one score of a bundle. */
export interface ImportedScore {
  readonly id: string;
  readonly validator: string;
  readonly submission: string;
  readonly stage: string;
  /**
   * `conflict`: it is recorded, as its validator's second score for the run, and neither counts.
   * `refuted`: it is recorded, but its evidence does not give it, and another validator is called.
   */
  readonly status: "recorded" | "conflict" | "refuted" | "repeated" | "refused";
  /** Why it was refused or refuted. */
  readonly reason?: { readonly code: string; readonly message: string };
}

/**
 * Records one signed score and stores its evidence.
 *
 * The evidence is graded again. A signed lie goes on the ledger, where anyone can prove it, and
 * counts for nothing. Under round rules 1 a public lie counts until the owner voids it, and one
 * that nobody else could prove is refused.
 *
 * @throws `InputError` if the score is refused.
 */
export async function recordScore(
  keeper: Keeper,
  { claim, signature, evidence }: BundledScore,
  atHand: RulesAtHand,
): Promise<"recorded" | "conflict" | "refuted"> {
  if (sha256(evidence) !== claim.evidenceHash) {
    throw new InputError("CHANGED_OBJECT", "Its evidence is not that which was signed.");
  }
  // Otherwise the keeper would grade one text, and an auditor or a reveal would read another.
  if (decodeText(encodeText(evidence)) !== evidence) {
    const problem = "Its evidence has a byte order mark, or half of a character.";
    throw new InputError("INVALID_ENCODING", problem);
  }
  const body = { type: "score", claim, signature } as const;
  const { evaluation, stage, seat } = admissibleScore(keeper.state, body);
  const { challenge } = evaluation.round.policy;
  const rules = atHand.challenges.find(({ id }) => id === challenge.id);
  const assets = await loadAssets(challenge, objectsIn(keeper.store));
  if (
    rules?.canFill?.({ stage, seed: claim.seed, assets }, Buffer.byteLength(evidence)) === false
  ) {
    throw new InputError("TOO_LARGE", "Its evidence is larger than such a run can leave.");
  }
  const isPublic = challenge.evidence === "public";
  const mustGrade = !isPublic || challenge.consensus === "all-solved";
  const { roundRules } = latestPolicy(keeper.state);

  const fault =
    mustGrade || roundRules
      ? faultOf({ claim, challenge, stage }, evidence, atHand, assets)
      : undefined;
  const isUnchecked = fault?.code === RULES_NOT_AT_HAND;
  if (fault && (isUnchecked ? mustGrade : !roundRules)) throw fault;
  const regrading = fault ? { refuted: refutation(fault, isPublic) } : { confirmed: true as const };
  // First the evidence, so that a kill never leaves a record without it.
  const isShown = isPublic || isRevealed(keeper.state, challenge);
  await putObject(isShown ? keeper.store.public : keeper.store.private, evidence);
  await keeper.append({ ...body, ...(roundRules && !isUnchecked && regrading) });
  if (seat.scores.length > 1) return "conflict";
  return fault && !isUnchecked ? "refuted" : "recorded";
}

/** A grader's words can quote the evidence, so they are published only if that is. */
function refutation({ message }: InputError, isPublic: boolean): string {
  if (!isPublic) return "Its private evidence does not give this result.";
  // Encoding mends a character that was cut in two.
  return (
    decodeText(encodeText(message.slice(0, MAX_REFUTATION)), { lossy: true }) ||
    "Its evidence does not fit."
  );
}

/** What the challenge's rules find wrong with a score, or that they are not at hand. */
function faultOf(
  score: ScoreUnderPolicy,
  evidence: string,
  atHand: RulesAtHand,
  assets: Assets | undefined,
): InputError | undefined {
  try {
    const difference = regrade(score, evidence, atHand, assets);
    return difference === undefined
      ? undefined
      : new InputError("WRONG_SCORE", `By its evidence, ${difference}.`);
  } catch (error) {
    if (error instanceof InputError) return error;
    if (error instanceof TallyproofError) throw error;
    // Evidence that trips a grader proves no lie, and on the ledger would leave every audit incomplete.
    throw new InputError("WRONG_SCORE", `Its evidence cannot be graded: ${messageOf(error)}`);
  }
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
    const status = await recordScore(keeper, score, atHand);
    const message = status === "refuted" ? keeper.state.scores.get(id)?.voided : undefined;
    return message === undefined
      ? { status }
      : { status, reason: { code: "WRONG_SCORE", message } };
  } catch (error) {
    // Rules that are not at hand are the keeper's to fetch, and say nothing of the score.
    if (!(error instanceof InputError) || error.code === RULES_NOT_AT_HAND) throw error;
    const message = error instanceof LedgerError ? error.problem : error.message;
    return { status: "refused", reason: { code: error.code, message } };
  }
}
