import { type FileFormat, InputError } from "@tallyproof/core";
import {
  backgroundFormat,
  createDetector,
  type Detector,
  fingerprintFormat,
  firstComparison,
  kitFormat,
  NEWEST_ALGORITHM_VERSION,
  type OriginalityDecision,
  secondComparison,
  similarityOf,
  type OriginalityEntry as Contender,
} from "@tallyproof/similarity";
import { RULES_NOT_AT_HAND } from "../challenges/challenge-rules.js";
import { loadObject, type ObjectReader, objectPath } from "../objects.js";
import type { Policy } from "../records/policy.js";
import type { OriginalityFinding } from "../records/record.js";
import { scoresInRole } from "../state/seats.js";
import {
  banOf,
  heldAsCopy,
  latestPolicy,
  type LedgerState,
  type RecordedSubmission,
} from "../state/state.js";
import { type Shortlist, shortlister } from "./shortlist.js";
import { isDecided, isOriginal, lastScored, standingOf } from "./standing.js";

const MAX_LOGGED = 10;

/** Fingerprints and compares a ledger's submissions under its newest policy. */
export interface OriginalityJudge {
  /** With the policy's algorithm, starter kit and background. */
  detector(): Promise<Detector>;
  decide(submission: RecordedSubmission, stage: "first" | "second"): Promise<OriginalityFinding>;
}

interface Tools extends Pick<Policy["originality"], "algorithmVersion" | "kit" | "background"> {
  readonly detector: Detector;
  readonly shortlist: (candidate: RecordedSubmission) => Promise<Shortlist>;
}

/** Makes a judge that follows `state` as it grows, and reads each stored fingerprint once. */
export function createOriginalityJudge(state: LedgerState, read: ObjectReader): OriginalityJudge {
  let current: Tools | undefined;
  const load = async <Value>(format: FileFormat<Value>, hash: string): Promise<Value> =>
    format.parse(await loadObject(read, hash), objectPath(hash));

  async function tools(): Promise<Tools> {
    const { algorithmVersion, kit, background } = latestPolicy(state).originality;
    if (algorithmVersion > NEWEST_ALGORITHM_VERSION) {
      const message = `Similarity algorithm ${algorithmVersion} needs a release that has it.`;
      throw new InputError(RULES_NOT_AT_HAND, message);
    }
    if (
      current?.algorithmVersion === algorithmVersion &&
      current.kit === kit &&
      current.background === background
    )
      return current;
    const detector = createDetector({
      algorithmVersion,
      kit: kit === null ? undefined : await load(kitFormat, kit),
      background: background === null ? undefined : await load(backgroundFormat, background),
    });
    const shortlist = shortlister(state, detector, (hash) => load(fingerprintFormat, hash));
    return (current = { algorithmVersion, kit, background, detector, shortlist });
  }

  async function decide(
    submission: RecordedSubmission,
    stage: "first" | "second",
  ): Promise<OriginalityFinding> {
    const shortlist = await (await tools()).shortlist(submission);
    const { comparer, fingerprint } = shortlist;
    const { roundRules } = latestPolicy(state);
    const members = roundRules ? withoutOverruled(state, submission, shortlist) : shortlist.members;
    const decision = (stage === "first" ? firstComparison : secondComparison)({
      candidate: { ...contenderOf(submission, stage), committedAt: timeAfter(members, submission) },
      history: members.map((other) => contenderOf(other, stage)),
      comparer,
      rules: latestPolicy(state).originality.rules,
    });
    const finding = findingOf(state, submission, decision);
    if (!roundRules || stage !== "first" || !fingerprint?.legibility) return finding;
    const { opaqueShare, opaqueBytes, ownTokens } = fingerprint.legibility;
    return { ...finding, legibility: { opaqueShare, opaqueBytes, ownTokens } };
  }

  return { detector: async () => (await tools()).detector, decide };
}

/**
 * The pool without the work that the candidate's owner was ruled not to have copied. Unless its
 * miner is banned, such work stays if the candidate is closer to it than to the reinstated
 * submission: a ruling is no licence to take the other's improvements.
 */
function withoutOverruled(
  state: LedgerState,
  candidate: RecordedSubmission,
  { members, comparer }: Shortlist,
): readonly RecordedSubmission[] {
  const { threshold } = latestPolicy(state).originality.rules;
  const likeness = (a: RecordedSubmission, b: RecordedSubmission): number =>
    similarityOf(comparer(a, b)) ?? 0;
  const cleared = members.filter(
    ({ reinstated, owner }) => reinstated && owner === candidate.owner,
  );
  const explains = (own: RecordedSubmission, other: RecordedSubmission): boolean => {
    const wasAccuser = (own.findings.second ?? own.findings.first)?.duplicateOf === other.id;
    if (!wasAccuser && likeness(own, other) <= threshold) return false;
    return (
      banOf(state, other) !== undefined || likeness(candidate, own) >= likeness(candidate, other)
    );
  };
  return members.filter(
    (other) => other.owner === candidate.owner || !cleared.some((own) => explains(own, other)),
  );
}

/** A comparison sees only what was committed earlier, so one that sat out counts from its round. */
function timeAfter(members: readonly RecordedSubmission[], candidate: RecordedSubmission): string {
  const wasOvertaken = members.some(({ index }) => index > candidate.index);
  const [first] = candidate.evaluations;
  return wasOvertaken && first ? first.round.openedAt : candidate.firstSeen;
}

function contenderOf(submission: RecordedSubmission, stage: "first" | "second"): Contender {
  const evaluation = lastScored(submission);
  const standing = evaluation && standingOf(evaluation);
  const [behaviour] = evaluation ? scoresInRole(evaluation, "behaviour") : [];
  const accepted =
    submission.ruling?.action !== "reject" &&
    (stage === "first" ? isInContention(submission) : standing && isOriginal(submission));
  return {
    id: submission.id,
    owner: submission.owner,
    committedAt: submission.firstSeen,
    status: accepted ? "accepted" : "rejected",
    duplicateOf: heldAsCopy(submission)?.duplicateOf,
    score: evaluation?.consensus?.outcome === "scored" ? evaluation.consensus.score : undefined,
    metadata: { runTimeMs: standing?.runTimeMs, toolCalls: behaviour?.result.toolCalls },
  };
}

/**
 * Accepted, or still able to be. A round can span days, and an original that waits for its score
 * must be in the pool of a copy that arrives the day after.
 */
function isInContention(submission: RecordedSubmission): boolean {
  if (heldAsCopy(submission)) return false;
  return lastScored(submission) !== undefined || !submission.evaluations.some(isDecided);
}

function findingOf(
  state: LedgerState,
  { owner }: RecordedSubmission,
  { verdict, reason, duplicateOf, logged }: OriginalityDecision,
): OriginalityFinding {
  const ranked = logged
    .map((comparison) => ({ with: comparison.with, similarity: comparison.similarity }))
    .sort((a, b) => b.similarity - a.similarity);
  const byOthers = ranked.find((other) => state.submissions.get(other.with)?.owner !== owner);
  return {
    verdict,
    reason: verdict === "passed" ? "below-threshold" : reason,
    duplicateOf,
    similarityToOthers: byOthers?.similarity,
    logged: ranked.slice(0, MAX_LOGGED),
  };
}
