import type { Comparison, Detector, Fingerprint } from "@tallyproof/similarity";
import {
  fitsPolicy,
  heldAsCopy,
  type LedgerState,
  latestPolicy,
  precedes,
  type RecordedSubmission,
} from "../state/state.js";

// Lower figures change no decision: no threshold is near, and RedTeam's weights start at 0.4.
const LEAST_LOGGED = 0.3;

/** The earlier submissions that can bear on one candidate, and how alike any two of them are. */
export interface Shortlist {
  readonly members: readonly RecordedSubmission[];
  readonly comparer: (
    later: { readonly id: string },
    earlier: { readonly id: string },
  ) => Comparison;
  readonly fingerprint: Fingerprint | undefined;
}

/**
 * Narrows a candidate's pool with an index, so that a ledger of thousands of submissions does not
 * cost a comparison for each pair. It follows `state` for as long as its detector does.
 */
export function shortlister(
  state: LedgerState,
  detector: Detector,
  load: (hash: string) => Promise<Fingerprint>,
): (candidate: RecordedSubmission) => Promise<Shortlist> {
  const index = detector.createIndex();
  const indexed = new Map<RecordedSubmission, Fingerprint>();

  const arrivals = state.submissions.values();
  let arrived = 0;
  /** Those that have no fingerprint to index yet. */
  const waiting = new Set<RecordedSubmission>();

  /** What each was found to be like, for its second comparison, until the pool grows. */
  const found = new Map<string, ReadonlyMap<string, Comparison>>();

  async function catchUp(): Promise<void> {
    for (; arrived < state.submissions.size; arrived++)
      waiting.add(arrivals.next().value as RecordedSubmission);
    for (const submission of waiting) {
      if (!fitsPolicy(submission.fingerprint, latestPolicy(state))) continue;
      const fingerprint = await load(submission.fingerprint.hash);
      index.add(submission.id, fingerprint);
      indexed.set(submission, fingerprint);
      waiting.delete(submission);
      found.clear();
    }
  }

  function fingerprintOf(id: string): Fingerprint | undefined {
    const submission = state.submissions.get(id);
    return submission?.fingerprint && indexed.get(submission);
  }

  return async (candidate) => {
    const { rules } = latestPolicy(state).originality;
    await catchUp();
    const { threshold, ownWorkThreshold, metadata } = rules;
    const minScore = Math.min(
      LEAST_LOGGED,
      threshold,
      ownWorkThreshold ?? 1,
      metadata.minCodeSimilarity,
    );
    const own = indexed.get(candidate);
    const asked = `${candidate.id} ${minScore}`;
    const hits =
      found.get(asked) ??
      new Map((own ? index.query(own, { minScore }) : []).map((hit) => [hit.id, hit.comparison]));
    found.set(asked, hits);
    const alike = [...hits.keys()].flatMap((id) => state.submissions.get(id) ?? []);

    return {
      fingerprint: own,
      members: withOriginals(
        state,
        alike.filter((other) => other.fingerprint && precedes(other, candidate)),
      ),
      comparer(later, earlier) {
        const known = later.id === candidate.id ? hits.get(earlier.id) : undefined;
        const [a, b] = [fingerprintOf(later.id), fingerprintOf(earlier.id)];
        return (
          known ?? (a && b ? detector.compare(a, b) : { kind: "failed", reason: "no-fingerprint" })
        );
      },
    };
  };
}

/** A copy is attributed to the earliest of its cluster, so those must be known too. */
function withOriginals(
  state: LedgerState,
  alike: readonly RecordedSubmission[],
): RecordedSubmission[] {
  const members = new Set(alike);
  for (const member of members) {
    const original = state.submissions.get(heldAsCopy(member)?.duplicateOf ?? "");
    if (original) members.add(original);
  }
  return [...members];
}
