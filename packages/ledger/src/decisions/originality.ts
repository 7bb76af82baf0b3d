import type { FileFormat } from "@tallyproof/core";
import {
  backgroundFormat,
  createDetector,
  type Detector,
  type Fingerprint,
  fingerprintFormat,
  firstComparison,
  kitFormat,
  type OriginalityDecision,
  secondComparison,
  type Submission as Contender,
} from "@tallyproof/similarity";
import { loadObject, type ObjectReader, objectPath } from "../objects.js";
import type { Policy } from "../records/policy.js";
import type { Finding } from "../records/record.js";
import { scoresInRole } from "../state/seats.js";
import { heldAsCopy, type LedgerState, latestPolicy, type Submission } from "../state/state.js";
import { createShortlist, type Shortlist } from "./shortlist.js";
import { isDecided, isOriginal, lastScored, standingOf } from "./standing.js";

const MAX_LOGGED = 10;

/** Fingerprints and compares a ledger's submissions under its newest policy. */
export interface OriginalityJudge {
  /** With the policy's starter kit and background. */
  detector(): Promise<Detector>;
  decide(submission: Submission, stage: "first" | "second"): Promise<Finding>;
}

/** Makes a judge that follows `state` as it grows, and reads each stored fingerprint once. */
export function createOriginalityJudge(state: LedgerState, read: ObjectReader): OriginalityJudge {
  let current: { key: string; detector: Detector; shortlist: Shortlist } | undefined;

  async function tools(): Promise<{ detector: Detector; shortlist: Shortlist }> {
    const { originality } = latestPolicy(state);
    const key = `${originality.kit} ${originality.background}`;
    if (current?.key !== key) {
      const detector = await loadDetector(originality, read);
      const loadPrint = async (hash: string): Promise<Fingerprint> =>
        fingerprintFormat.parse(await loadObject(read, hash), objectPath(hash));
      current = { key, detector, shortlist: createShortlist(state, detector, loadPrint) };
    }
    return current;
  }

  async function decide(submission: Submission, stage: "first" | "second"): Promise<Finding> {
    const { shortlist } = await tools();
    const { rules } = latestPolicy(state).originality;
    const alike = await shortlist.alike(submission, rules);
    const decision = (stage === "first" ? firstComparison : secondComparison)({
      candidate: contenderOf(submission, stage),
      history: withOriginals(state, alike).map((other) => contenderOf(other, stage)),
      comparer: (later, earlier) => shortlist.compare(later.id, earlier.id),
      rules,
    });
    return findingOf(state, submission, decision);
  }

  return { detector: async () => (await tools()).detector, decide };
}

async function loadDetector(
  { kit, background }: Policy["originality"],
  read: ObjectReader,
): Promise<Detector> {
  const load = async <Value>(format: FileFormat<Value>, hash: string | null) =>
    hash === null ? undefined : format.parse(await loadObject(read, hash), objectPath(hash));
  return createDetector({
    kit: await load(kitFormat, kit),
    background: await load(backgroundFormat, background),
  });
}

/** A copy is attributed to the earliest of its cluster, so those must be known too. */
function withOriginals(state: LedgerState, alike: readonly Submission[]): Submission[] {
  const history = new Set(alike);
  for (const member of history) {
    const original = state.submissions.get(heldAsCopy(member)?.duplicateOf ?? "");
    if (original) history.add(original);
  }
  return [...history];
}

function contenderOf(submission: Submission, stage: "first" | "second"): Contender {
  const evaluation = lastScored(submission);
  const standing = evaluation && standingOf(evaluation);
  const [behaviour] = evaluation ? scoresInRole(evaluation, "behaviour") : [];
  const accepted =
    stage === "first" ? isInContention(submission) : standing && isOriginal(submission);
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
function isInContention(submission: Submission): boolean {
  if (heldAsCopy(submission)) return false;
  return lastScored(submission) !== undefined || !submission.evaluations.some(isDecided);
}

function findingOf(
  state: LedgerState,
  { owner }: Submission,
  { verdict, reason, duplicateOf, logged }: OriginalityDecision,
): Finding {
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
