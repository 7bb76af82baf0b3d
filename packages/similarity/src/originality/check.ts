import { InputError } from "@tallyproof/core";
import { checkKind, DAY, HOUR } from "@tallyproof/core/internal";
import { Clusters } from "./clusters.js";
import { ask, type Comparer } from "./comparer.js";
import type { LoggedComparison, OriginalityDecision, SkippedComparison } from "./decision.js";
import { metadataLikeness, strengthen } from "./metadata.js";
import { type OriginalityOptions, originalityRules, type OriginalityRules } from "./rules.js";
import { checkSubmission, committedBefore, dated, type OriginalityEntry } from "./submission.js";

// In doubles, 0.8 - 0.7 is a little over 0.1.
const SCORE_SLACK = 1e-9;

/** What a stage of the originality check decides from. */
export interface OriginalityInput<Entry extends OriginalityEntry> {
  readonly candidate: Entry;
  /** Every submission known, in any order. It may hold the candidate and later ones. */
  readonly history: readonly Entry[];
  readonly comparer: Comparer<Entry>;
  /** Default: {@link DEFAULT_ORIGINALITY_RULES}. */
  readonly rules?: OriginalityOptions;
}

/**
 * The comparison before scoring. Its pool is every earlier submission that was accepted, and every
 * earlier one of the same day, whatever became of it. A rejected candidate is never to be scored.
 *
 * @throws {@link InputError} `INVALID_FIELD`, `INVALID_TIME` or `DUPLICATE_ID`.
 */
export function firstComparison<Entry extends OriginalityEntry>(
  input: OriginalityInput<Entry>,
): OriginalityDecision {
  const rules = checkedRules(input);
  const candidate = dated(input.candidate);
  const earlier = committedBefore(candidate, input.history);
  const dayOf = (time: number): number => Math.floor((time - rules.dayStartHour * HOUR) / DAY);
  const pool = earlier
    .filter(
      ({ entry, time }) => entry.status === "accepted" || dayOf(time) === dayOf(candidate.time),
    )
    .map(({ entry }) => entry);
  const clusters = new Clusters(earlier.map(({ entry }) => entry));
  return decide({ ...input, stage: "first", rules, clusters }, pool);
}

/**
 * The comparison after scoring. Its pool is the earlier accepted submissions with a like score, and
 * it weighs metadata too. The first result over the threshold is logged, rejects and ends it.
 *
 * @throws {@link InputError} `MISSING_SCORE`, and as {@link firstComparison} does.
 */
export function secondComparison<Entry extends OriginalityEntry>(
  input: OriginalityInput<Entry>,
): OriginalityDecision {
  const rules = checkedRules(input);
  const score = scoreOf(input.candidate);
  const earlier = committedBefore(dated(input.candidate), input.history).map(({ entry }) => entry);
  const pool = earlier
    .filter(({ status }) => status === "accepted")
    .filter((other) => Math.abs(scoreOf(other) - score) <= rules.scoreWindow + SCORE_SLACK);
  return decide({ ...input, stage: "second", rules, clusters: new Clusters(earlier) }, pool);
}

/** Checks all of the input, and gives its rules. */
function checkedRules<Entry extends OriginalityEntry>(
  input: OriginalityInput<Entry>,
): OriginalityRules {
  const { candidate, history, comparer, rules } = checkKind("input", input, "an object");
  checkKind("comparer", comparer, "a function");
  checkSubmission("candidate", candidate);
  for (const [index, entry] of checkKind("history", history, "a list").entries()) {
    checkSubmission(`history[${index}]`, entry);
  }
  return originalityRules(rules);
}

function scoreOf({ id, score }: OriginalityEntry): number {
  if (typeof score === "number") return score;
  throw new InputError(
    "MISSING_SCORE",
    `Submission ${id} has no score. The second comparison needs one on the candidate and on each accepted submission.`,
  );
}

interface Stage<Entry extends OriginalityEntry> {
  readonly stage: OriginalityDecision["stage"];
  readonly candidate: Entry;
  readonly comparer: Comparer<Entry>;
  readonly rules: OriginalityRules;
  readonly clusters: Clusters<Entry>;
}

interface Match<Entry> {
  readonly other: Entry;
  readonly exactDuplicate: boolean;
}

function decide<Entry extends OriginalityEntry>(
  context: Stage<Entry>,
  pool: readonly Entry[],
): OriginalityDecision {
  const { stage, candidate, clusters } = context;
  const logged: LoggedComparison[] = [];
  const skipped: SkippedComparison[] = [];
  const matches: Match<Entry>[] = [];
  for (const other of pool) {
    const result = compareWith(other, context);
    if ("reason" in result) {
      skipped.push(result);
      continue;
    }
    const isMatch = result.similarity > result.threshold;
    if (isMatch) matches.push({ other, exactDuplicate: result.exactDuplicate });
    if (isMatch || stage === "first") logged.push(result);
    if (isMatch && stage === "second") break;
  }

  const original = clusters.earliestOf(matches.map(({ other }) => other));
  const highest = logged.reduce((most, { similarity }) => Math.max(most, similarity), 0);
  return {
    stage,
    submissionId: candidate.id,
    verdict: original ? "rejected" : "passed",
    reason: original ? whyRejected(candidate, matches) : whyPassed(pool.length, skipped.length),
    ...(original && { duplicateOf: original.id }),
    ...(logged.length > 0 && { similarity: highest }),
    poolSize: pool.length,
    logged,
    skipped,
  };
}

function compareWith<Entry extends OriginalityEntry>(
  other: Entry,
  { stage, candidate, comparer, rules, clusters }: Stage<Entry>,
): LoggedComparison | SkippedComparison {
  const isOwn = other.owner === candidate.owner;
  const threshold = isOwn ? rules.ownWorkThreshold : rules.threshold;
  if (threshold === null) return { with: other.id, reason: "own-work" };
  const likeness = ask(comparer, candidate, other);
  if ("reason" in likeness) return { with: other.id, ...likeness };

  const codeSimilarity = likeness.similarity;
  let result: LoggedComparison = { with: other.id, ...likeness, threshold };
  if (stage === "second") {
    const metadata = metadataLikeness(candidate, other, rules.scoreWindow);
    const similarity = strengthen(codeSimilarity, metadata, rules);
    result = { ...result, similarity, codeSimilarity, metadata };
  }
  if (isOwn || result.similarity <= threshold) return result;
  const own = clusters.ownOriginalOf(candidate, other, { comparer, codeSimilarity, threshold });
  return own ? { with: other.id, reason: "copy-of-own-work", detail: own.id } : result;
}

function whyRejected(
  candidate: OriginalityEntry,
  matches: readonly Match<OriginalityEntry>[],
): OriginalityDecision["reason"] {
  if (matches.some(({ exactDuplicate }) => exactDuplicate)) return "exact-duplicate";
  const allOwn = matches.every(({ other }) => other.owner === candidate.owner);
  return allOwn ? "too-similar-to-own-work" : "too-similar";
}

function whyPassed(poolSize: number, skippedCount: number): OriginalityDecision["reason"] {
  if (poolSize === 0) return "empty-pool";
  return skippedCount === poolSize ? "nothing-compared" : "below-threshold";
}
