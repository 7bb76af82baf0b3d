import type { Comparison, Detector, Fingerprint, OriginalityRules } from "@tallyproof/similarity";
import type { LedgerState, Submission } from "../state/state.js";

export interface Shortlist {
  alike(submission: Submission, rules: OriginalityRules): Promise<Submission[]>;
  compare(a: string, b: string): Comparison;
}

export function createShortlist(
  state: LedgerState,
  detector: Detector,
  load: (hash: string) => Promise<Fingerprint>,
): Shortlist {
  const prints = new Map<string, Fingerprint>();
  function compare(a: string, b: string): Comparison {
    const [x, y] = [prints.get(a), prints.get(b)];
    return x && y ? detector.compare(x, y) : { kind: "failed", reason: "no-fingerprint" };
  }
  async function alike(submission: Submission): Promise<Submission[]> {
    for (const { id, fingerprint } of state.submissions.values()) {
      if (fingerprint && !prints.has(id)) prints.set(id, await load(fingerprint.hash));
    }
    return [...state.submissions.values()].filter((other) => {
      const c = compare(submission.id, other.id);
      return (
        other.index < submission.index &&
        c.kind !== "failed" &&
        (c.exactDuplicate || (c.kind === "measured" && c.score >= 0.3))
      );
    });
  }
  return { alike, compare };
}
